use super::packet;

#[test]
fn changing_the_success_number_fails_the_published_example() {
    let packet = packet();
    packet.run(&["check"]).succeeds();
    packet.edit("data/mechastellar.toml", "success = 5", "success = 6");
    packet.run(&["check"]).fails(&["`zaku`", "content/companions/mechastellar.md:"]);
}
