use super::*;

fn table(roll: &str, rows: &str) -> RandomTable {
    RandomTable::new(roll, rows.split('|').map(|it| Ranges::parse(it).unwrap()).collect())
}

#[test]
fn ranges_are_read_as_books_write_them() {
    let cases = "4=4;01–05=1–5;1 - 3=1–3;1‒50=1–50;2--4=2–4;2 to 4=2–4;96-00=96–100;9-0=9–10;11+=11+;\
                 3 or less=≤3;6-=≤6;12 Or More=12+;1, 2=1, 2;1 or 6=1, 6;1, 3-4, or 6=1, 3–4, 6;<3=≤2;\
                 >=9=9+;≤ 0=≤0;-2=-2;−4 to −2=-4–-2;-1-1=-1–1;+2=2;7.=7;2 bis 5=2–5;bis 5=≤5;\
                 10 ou plus=10+;3 o menos=≤3;above 12=13+;3 and up=3+;06-00=6–100";
    for (written, meant) in cases.split(';').map(|case| case.rsplit_once('=').unwrap()) {
        let ranges = Ranges::parse(written).unwrap_or_else(|| panic!("{written}"));
        assert_eq!(ranges.to_string(), meant, "{written}");
        assert_eq!(Ranges::parse(meant), Some(ranges), "{meant}");
    }
    for written in ["", "-", "5-2", "1st", "2d6", "1,", "10 gp", "1.5", "99999999999999999999"] {
        assert_eq!(Ranges::parse(written), None, "{written}");
    }
}

#[test]
fn zero_is_the_top_face_unless_another_row_has_that() {
    assert_eq!(table("d100", "01-99|00").rows_for(100, false), [1]);
    assert_eq!(table("1d100", "00-49|50-99").rows_for(100, false), [0]);
    assert_eq!(table("d10", "1-9|0").rows_for(10, false), [1]);
    assert_eq!(table("d10", "0|1-10").rows_for(10, false), [1]);
}

#[test]
fn a_d66_has_66_sides_only_if_its_rows_start_below_eleven() {
    assert_eq!(table("dd66", "11-36|41-66").roll, "dd66");
    assert_eq!(table("dd66", "1-33|34-66").roll, "d(66)");
    let thirds = table("dd66", "11-26|31-66");
    assert_eq!(thirds.chances(&thirds.totals().unwrap()), [12.0 / 36.0, 24.0 / 36.0]);
}

#[test]
fn only_a_modified_roll_stops_at_the_ends() {
    let table = table("d6", "1-3|4-5");
    assert_eq!(table.rows_for(6, false), [0; 0]);
    assert_eq!((table.rows_for(9, true), table.rows_for(-1, true)), (vec![1], vec![0]));
}

#[test]
fn dice_are_found_in_a_sentence() {
    let found = |text: &str| dice_in(text, false).map(|it| it.1).collect::<Vec<_>>().join(" ");
    for (text, rolls) in [
        ("2d6 goblins and a d4.", "2d6 d4"),
        ("7 (2d4 + 2) or 1d8 − 1", "2d4+2 1d8-1"),
        ("2d6 × 1,000 gp, 3D6x10 feet", "2d6*1000 3d6*10"),
        ("1d8+1d6+2, 4d6kh3, 4dF, d%", "1d8+1d6+2 4d6kh3 4dF d100"),
        ("d66, 1d66 or dd66", "dd66 dd66 dd66"),
        ("d4-d12, d6/d8", "d4 d12 d6 d8"),
        ("d20 + 1/2 level, 1d6 + 2nd, 1d6 – 3 at most, 1d4 + 10%", "d20 1d6 1d6 1d4"),
        ("掷1d6点", "1d6"),
        ("room D4, W6, 3d printing, md5, #d20, d6s, 0d6, d1, 2d66, add2, pdf", ""),
    ] {
        assert_eq!(found(text), rolls, "{text}");
        rolls.split_terminator(' ').for_each(|roll| Notation::check(roll).unwrap());
    }
    assert_eq!(dice_in("Wirf 2W6+1.", true).collect::<Vec<_>>(), [(5..10, "2d6+1".to_owned())]);
}

#[test]
fn a_die_is_found_wherever_it_stands_in_a_long_text() {
    for place in 0..100 {
        let text = format!("{}2d6{}", " ".repeat(place), " ".repeat(100 - place));
        assert!(dice_in(&text, false).eq([(place..place + 3, "2d6".to_owned())]), "{place}");
    }
}

#[test]
fn a_heading_names_one_roll() {
    let read = |text| DieHeading::of(text).map(|it| (it.roll, it.is_modified, it.is_plain));
    for (text, roll) in [("D20", "d20"), ("Roll (d8)", "d8"), ("W6", "d6"), ("d% roll", "d100")] {
        assert_eq!(read(text), Some((roll.to_owned(), false, true)), "{text}");
    }
    assert_eq!(read("2d6 + Charisma"), Some(("2d6".to_owned(), true, true)));
    assert_eq!(read("Hit Dice (d8)"), Some(("d8".to_owned(), false, false)));
    assert_eq!((read("d6/d12"), read("Level")), (None, None));
}
