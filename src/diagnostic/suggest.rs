//! "Did you mean" hints.

/// More choices than this are a wall of text, not a hint.
const MOST_LISTED: usize = 12;

/// The candidate that `word` is most likely a slip for, if any is close.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let length = word.chars().count();
    let allowed = (length / 3).clamp(1, 4);
    candidates
        .into_iter()
        .filter(|candidate| length < 200 && candidate.chars().count().abs_diff(length) <= allowed)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// A hint for an unknown name: the nearest known one, or else the choices.
pub fn suggest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let candidates: Vec<&str> = candidates.into_iter().collect();
    if let Some(near) = nearest(word, candidates.iter().copied()) {
        return format!("did you mean `{near}`?");
    }
    let listed = candidates.iter().take(MOST_LISTED);
    let listed = listed.map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
    match candidates.len() {
        0 => "there are none to choose from".to_owned(),
        1 => format!("the only choice is {listed}"),
        2..=MOST_LISTED => format!("the choices are {listed}"),
        count => format!("the choices are {listed} and {} more", count - MOST_LISTED),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_or_another_letter_case_gets_the_nearest_name() {
        let keys = ["armor", "durability"];
        assert_eq!(suggest("durabilty", keys), "did you mean `durability`?");
        assert_eq!(suggest("ARMOR", keys), "did you mean `armor`?");
        assert_eq!(suggest("speed", keys), "the choices are `armor`, `durability`");
    }
}
