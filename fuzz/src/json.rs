//! Changing JSON a value at a time. Changing its bytes seldom gets past the syntax.

use fastrand::Rng;
use serde_json::{Value, json};

pub fn mutate_json(data: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let mut random = Rng::with_seed(seed.into());
    let parsed = serde_json::from_slice::<Value>(&data[..size]).ok();
    if let Some(mut root) = parsed.filter(|_| random.u8(..5) > 0) {
        let mut places = Vec::new();
        list_places(&root, String::new(), &mut places);
        let [to, from] = [(); 2].map(|()| &places[random.usize(..places.len())]);
        let other = root.pointer(from).cloned().unwrap_or_default();
        if let Some(value) = root.pointer_mut(to) {
            change(value, other, &mut random);
        }
        let text = root.to_string();
        if text.len() <= most {
            data[..text.len()].copy_from_slice(text.as_bytes());
            return text.len();
        }
    }
    libfuzzer_sys::fuzzer_mutate(data, size, most)
}

fn list_places(value: &Value, place: String, places: &mut Vec<String>) {
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        list_places(item, format!("{place}/{index}"), places);
    }
    for (key, child) in value.as_object().into_iter().flatten() {
        list_places(child, format!("{place}/{key}"), places);
    }
    places.push(place);
}

fn change(value: &mut Value, other: Value, random: &mut Rng) {
    match (random.u8(..5), value) {
        (0, value) => *value = other,
        (1 | 2, Value::Array(items)) if !items.is_empty() => {
            items.remove(random.usize(..items.len()));
        }
        (3, Value::Array(items)) if !items.is_empty() => {
            items.push(items[random.usize(..items.len())].clone());
        }
        (1..=3, Value::Object(map)) if !map.is_empty() => {
            let key = map.keys().nth(random.usize(..map.len())).cloned().unwrap_or_default();
            map.remove(&key);
        }
        (1 | 2, value @ Value::Number(_)) => *value = random.i64(-2..25).into(),
        (3, value @ Value::Number(_)) => {
            let edges =
                [-100, -99, 99, 100, 200, 255, 256, 999, 1 << 31, 1 << 53, i64::MAX, i64::MIN];
            *value = edges[random.usize(..edges.len())].into();
        }
        (_, value) => {
            let odd =
                json!([null, true, false, 0, -1, 0.5, 1e300, "", "전투", [], {}, [[]], [null]]);
            *value = odd[random.usize(..13)].clone();
        }
    }
}
