//! Workbooks and sub-folders in `data/`.

use std::io::{Cursor, Write};

use serde_json::{Value, json};

use super::*;
use crate::fixture::{Outcome, assert_holds, files_below};

/// One workbook, as LibreOffice saves it in each format. `Spells` has a merged title, a school
/// merged over two rows, formulas, formats and a comment. Beside it are `Magic Items`, an empty
/// sheet, and the hidden `Scratch`.
const SAVED: [(&str, &[u8]); 2] = [
    ("data/cards.xlsx", include_bytes!("../../fixtures/workbooks/cards.xlsx")),
    ("data/cards.ods", include_bytes!("../../fixtures/workbooks/cards.ods")),
];

fn zipped(entries: &[(String, String)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in entries {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The least that makes an `.xlsx`, from each sheet's name and lines of cells parted by commas. A
/// cell that starts with `<` is its own XML.
fn xlsx(sheets: &[(&str, &str)]) -> Vec<u8> {
    let link = |id: usize, kind: &str, target: &str| {
        format!("<Relationship Id='r{id}' Type='x/relationships/{kind}' Target='{target}'/>")
    };
    let cell = |text: &str| match text {
        _ if text.starts_with('<') => text.to_owned(),
        _ if text.parse::<f64>().is_ok() => format!("<c><v>{text}</v></c>"),
        _ => format!("<c t='inlineStr'><is><t>{text}</t></is></c>"),
    };
    let row = |line: &str| format!("<row>{}</row>", line.split(',').map(cell).collect::<String>());
    let (mut entries, mut names, mut links) = (Vec::new(), String::new(), String::new());
    for (id, (name, lines)) in sheets.iter().enumerate() {
        names += &format!("<sheet name='{name}' r:id='r{id}'/>");
        links += &link(id, "worksheet", &format!("worksheets/{id}.xml"));
        let rows: String = lines.lines().map(row).collect();
        let sheet = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
        entries.push((format!("xl/worksheets/{id}.xml"), sheet));
    }
    let all = |links: String| format!("<Relationships>{links}</Relationships>");
    entries.extend([
        ("_rels/.rels".into(), all(link(0, "officeDocument", "xl/workbook.xml"))),
        ("xl/_rels/workbook.xml.rels".into(), all(links)),
        ("xl/workbook.xml".into(), format!("<workbook><sheets>{names}</sheets></workbook>")),
    ]);
    zipped(&entries)
}

fn packet_with(settings: &str, (name, bytes): (&str, &[u8])) -> Packet {
    let config = format!("format = 2\n{settings}");
    let packet = Packet::new(&[("rulepress.toml", &config), ("index.md", "")]);
    packet.write(name, bytes);
    packet
}

fn of_sheets(settings: &str, sheets: &[(&str, &str)]) -> Packet {
    packet_with(settings, ("data/cards.xlsx", &xlsx(sheets)))
}

fn run(packet: &Packet, code: &str) -> Outcome {
    packet.write("data/rules/see.rhai", format!("fn it(input) {{ {code} }}"));
    packet.run(&["run", "see.it", "--json"])
}

#[track_caller]
fn value(packet: &Packet, code: &str) -> Value {
    run(packet, code).json()["result"].take()
}

#[test]
fn a_sheet_reads_as_it_is_shown() {
    let expected = json!({
        "School": ["Fire", "Fire", "Ice"],
        "Name": ["Bolt", "Flare", "Épine"],
        "Code": ["007", "012", "x"],
        "Damage": [3, 6, -2],
        "Crit": ["5%", "12.5%", "0%"],
        "Weight": [0.3, 1.01, 2.0],
        "Price": ["$1,200", "$3.50", "$0"],
        "Rare": [true, false, false],
        "Added": ["2024-03-01", "2023-12-31", "2020-02-29"],
        "Text": ["Deal {Damage}.\nCrit {crit}.", "Costs {Price}", "a & <b>"],
        "Notes": ["too strong", "buff it", ""],
    });
    let by_column = "let all = #{}; let rows = data.cards.Spells; \
                     for name in rows[0].keys() { all[name] = rows.column(name) } \
                     [all, data.cards.keys(), data.cards[\"Magic Items\"]]";
    for file in SAVED {
        let items = json!([{"Name": "Rope", "Cost": 1}]);
        let all = json!([expected, ["Magic Items", "Spells"], items]);
        assert_eq!(value(&packet_with("", file), by_column), all, "{}", file.0);
    }
}

#[test]
fn a_workbooks_settings_hold_for_each_sheet_and_a_sheet_may_add_its_own() {
    let said = "[data.cards]\nmarkdown = true\ncolumns.Price = 'numbers'\n\
                [data.cards.Spells.columns]\nCrit = 'percentages'";
    for file in SAVED {
        let code = "data.cards.Spells.map(|it| [it.Crit, it.Price, it.Text])";
        let rows = json!([
            [0.05, 1200.0, "Deal 3.\nCrit 5%."],
            [0.125, 3.5, "Costs $3.50"],
            [0.0, 0.0, "a & <b>"]
        ]);
        assert_eq!(value(&packet_with(said, file), code), rows, "{}", file.0);
        let hidden = packet_with("[data.cards]\nsheet = 'Scratch'", file);
        assert_eq!(value(&hidden, "data.cards"), json!([{"Idea": "dragons"}]));
    }
    let check = |said| packet_with(said, SAVED[0]).run(&["check"]);
    check("[data.cards.columns]\nPrise = 'numbers'").fails(&["no column `Prise`", "mean `Price`?"]);
    check("[data.cards.Spels]\nprivate = true").fails(&["toml:2:13", "did you mean `Spells`?"]);
    check("[data.cards]\nsheet = 'spells'").fails(&["has no sheet `spells`", "mean `Spells`?"]);
}

#[test]
fn one_sheet_is_a_list_and_a_second_is_reported_wherever_it_would_change_a_meaning() {
    let (spells, items) = (("Spells", "name\nBolt\nFlare\nGale"), ("Items", "name\nRope"));
    let one = of_sheets("", &[spells, ("Sheet2", ""), ("Read me", "Version 3\nNot final")]);
    assert_eq!(value(&one, "data.cards.len()"), 3);
    run(&one, "data.cards.Spells").fails(&["is already the rows of `Spells`", "sheets = ["]);
    let two = of_sheets("", &[items, spells]);
    let told = ["has the sheets `Items`, `Spells`", "`data.cards.Spells`", "sheet = \"Spells\""];
    run(&two, "data.cards.len()").fails(&told);
    two.write("index.md", "```{table}\nrows: data.cards\n```");
    two.run(&["check"]).fails(&told);
    for said in ["[data.cards]\nsheet = 'Spells'", "[data.cards.Items]\nprivate = true"] {
        assert_eq!(value(&of_sheets(said, &[items, spells]), "data.cards.len()"), 3);
    }
    let named = of_sheets("[data.cards]\nsheets = ['Spells']", &[spells]);
    assert_eq!(value(&named, "data.cards.Spells.len()"), 3);
}

#[test]
fn a_problem_names_its_sheet_and_its_cell() {
    let with =
        |said, cell: &str| of_sheets(said, &[("Big Guns", &format!("\nname,cost\nA,1\nB,{cell}"))]);
    let place = "data/cards.xlsx, sheet Big Guns, cell B4\n";
    with("", "<c t='e'><f>1/0</f><v>#DIV/0!</v></c>").run(&["check"]).fails(&[place, "#DIV/0!"]);
    with("", "<c><f>B3*2</f></c>").run(&["check"]).fails(&[place, "without its result"]);
    run(&with("", "(2)"), "sum(data.cards.column(\"cost\"))").fails(&[place]);
    with("", "2-").run(&["check", "--strict"]).fails(&[place, "may be a negative number"]);
    let misfit = with("[data.cards.columns]\ncost = 'numbers'", "");
    misfit.run(&["check"]).fails(&[place, "this cell is blank"]);
    let told = misfit.run(&["check", "--json"]).stdout.replace([' ', '\n'], "");
    assert_holds(&told, &["\"line\":4,\"column\":2", "\"sheet\":\"BigGuns\",\"cell\":\"B4\""]);
}

#[test]
fn a_number_keeps_its_point_beside_text_with_decimal_commas() {
    let text = "<c t='inlineStr'><is><t>2&#44;5</t></is></c>";
    let packet =
        of_sheets("[data.cards]\ndecimal_mark = ','", &[("A", &format!("n\n1.125\n{text}"))]);
    assert_eq!(value(&packet, "data.cards.column(\"n\")"), json!([1.125, 2.5]));
}

/// An `.xlsx` whose column `n` holds one value, in a format.
fn formatted(settings: &str, value: f64, code: &str) -> Packet {
    let plain = xlsx(&[("A", &format!("n\n<c s='1'><v>{value}</v></c>"))]);
    let mut zip = zip::ZipWriter::new_append(Cursor::new(plain)).unwrap();
    zip.start_file("xl/styles.xml", zip::write::SimpleFileOptions::default()).unwrap();
    let formats = format!("<numFmts><numFmt numFmtId='164' formatCode='{code}'/></numFmts>");
    let styles = "<cellXfs><xf numFmtId='0'/><xf numFmtId='164'/></cellXfs>";
    write!(zip, "<styleSheet>{formats}{styles}</styleSheet>").unwrap();
    packet_with(settings, ("data/cards.xlsx", &zip.finish().unwrap().into_inner()))
}

/// An `.ods` whose column `n` holds one cell.
fn ods(attributes: &str, shown: &str) -> Packet {
    let rows = [("office:value-type='string'", "n"), (attributes, shown)].map(|(it, text)| {
        let cell = format!("<table:table-cell {it}><text:p>{text}</text:p></table:table-cell>");
        format!("<table:table-row>{cell}</table:table-row>")
    });
    let entries = [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet".to_owned()),
        ("META-INF/manifest.xml", String::new()),
        ("content.xml", format!("<table:table table:name='A'>{}</table:table>", rows.concat())),
    ];
    packet_with("", ("data/cards.ods", &zipped(&entries.map(|(name, text)| (name.into(), text)))))
}

#[test]
fn what_a_format_adds_to_a_number_or_hides_never_changes_it() {
    let (numbers, first) = ("[data.cards.columns]\nn = 'numbers'", "data.cards[0].n");
    let red = "\"$\"0.00;[Red]\"$\"0.00";
    for (held, code, expected) in [
        (3.0, "0\"d6\"", 3.0),
        (3.0, "\"Rs.\"0", 3.0),
        (1234.56, "\"Fr. \"#,##0.0", 1234.6),
        (0.5, "\"$\"#.00", 0.5),
        (0.5, "0.00E+00", 0.5),
        (-2.0, red, -2.0),
        (-5.0, "0\" gp\";−0\" gp\"", -5.0),
        (-6.0, "\"$\"0;(\"$\"0)", -6.0),
    ] {
        assert_eq!(value(&formatted(numbers, held, code), first), expected, "{code}");
    }
    assert_eq!(value(&formatted("", -2.0, red), first), "-$2.00");
    formatted(numbers, 2400.0, "0,\"k\"").run(&["check"]).fails(&["this cell is `2k`"]);
    for shown in [",50", "٠٫٥"] {
        assert_eq!(value(&ods("office:value-type='float' office:value='0.5'", shown), first), 0.5);
    }
}

#[test]
fn a_range_that_became_a_month_and_a_year_is_reported() {
    let january_1950 = |code| formatted("", 18264.0, code).run(&["check", "--strict"]);
    january_1950("mmm-yy").fails(&["cell A2", "this cell holds a date"]);
    january_1950("mmmm yyyy").succeeds();
}

#[test]
fn a_failed_formula_in_libreoffice_is_no_blank() {
    let formula = "table:formula='of:=A1' office:value-type='string' office:string-value";
    for shown in ["#DIV/0!", "#WERT!", "Err:502"] {
        let failed = ods(&format!("{formula}=''"), shown);
        failed.run(&["check"]).fails(&["cell A2", "spreadsheet error"]);
    }
    assert_eq!(value(&ods(&format!("{formula}='#fire'"), "#fire"), "data.cards[0].n"), "#fire");
}

#[test]
fn a_workbook_that_cannot_be_read_gets_its_cause() {
    let check = |bytes: &[u8]| packet_with("", ("data/cards.xlsx", bytes)).run(&["check"]);
    let mut compound = b"\xD0\xCF\x11\xE0".to_vec();
    compound.resize(512, 0);
    check(&compound).fails(&["is an old `.xls` workbook"]);
    compound.extend("EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes));
    check(&compound).fails(&["is locked with a password"]);
    check(&SAVED[0].1[..3000]).fails(&["is damaged"]);
    check(b"name,cost\n").fails(&["is not a workbook"]);
    check(&xlsx(&[("A", "name\n<c r='XFD1048576'><v>1</v></c>")]))
        .fails(&["is too large", "XFD1048576 of the sheet `A`"]);

    // The size that the first entry declares is 24 bytes into its record in the directory.
    let mut swollen = xlsx(&[("A", "name")]);
    let record = swollen.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    swollen[record + 24..record + 28].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    check(&swollen).fails(&["unpack to over 32 MB"]);

    let repeated = "<table:table table:name='A'><table:table-row table:number-rows-repeated='99999'>\
                    <table:table-cell office:value='1' table:number-columns-repeated='999'/>";
    let entries = [("META-INF/manifest.xml", ""), ("content.xml", repeated)];
    check(&zipped(&entries.map(|(name, text)| (name.into(), text.into()))))
        .fails(&["is too large", "ALK99999"]);
}

#[test]
fn formatting_far_from_the_table_takes_no_room() {
    let packet = of_sheets("", &[("A", "name\nBolt\n<c r='XFD1048576' s='1'/>")]);
    assert_eq!(value(&packet, "data.cards"), json!([{"name": "Bolt"}]));
}

#[test]
fn a_workbook_that_is_not_read_is_not_passed_over_in_silence() {
    let packet = packet_with("", SAVED[0]);
    packet.write("data/cards.csv", "name\nBolt\n");
    packet.run(&["check"]).fails(&["would both be `data.cards`", "remove the export"]);
    packet.write("rulepress.toml", "");
    packet.write("data/gear.xls", "");
    let told = packet.run(&["check", "--strict"]).succeeds().stderr;
    assert_holds(
        &told,
        &["advice: `data/cards.xlsx` is not read", "format = 2", "`data/gear.xls`"],
    );
    assert_eq!(value(&packet, "data.cards"), json!([{"name": "Bolt"}]));
}

#[test]
fn no_private_or_hidden_part_of_a_workbook_is_published() {
    let said = "[data.cards]\nmarkdown = true\nprivate = ['Notes', 'Magic Items']";
    for file in SAVED {
        let packet = packet_with(said, file);
        packet.write("data/rules/all.rhai", "fn it(input) { data[input.file] }");
        packet.write("index.md", "```{table}\nrows: data.cards\n```");
        packet.run(&["build", "--strict"]).succeeds();
        assert_holds(&packet.read("dist/site-assets/tools/published.json"), &["Flare"]);
        for (name, bytes) in files_below(&packet.path(""), &packet.path("dist")) {
            let text = String::from_utf8_lossy(&bytes);
            let secrets = ["too strong", "Rope", "dragons", "Ember Court"];
            assert_eq!(secrets.iter().find(|secret| text.contains(*secret)), None, "in {name}");
        }
    }
    of_sheets("[data.cards]\nprivate = ['notes']", &[("A", "n,notes\n1,a"), ("B", "n,Notes\n1,b")])
        .run(&["check"])
        .fails(&["the sheet `B` of `data/cards.xlsx` has no column `notes` to keep private"]);
}

#[test]
fn a_folder_is_a_map_of_its_files() {
    let said = "[data.sets]\nmarkdown = true\n[data.sets.core.columns]\ncrit = 'percentages'\n\
                [data.sets.next]\nprivate = true";
    let packet = packet_with(said, ("data/sets/old/promo.xlsx", &xlsx(&[("A", "name\nGale")])));
    packet.write("data/sets/core.csv", "name,crit,text\nBolt,5%,Crit {crit}\n");
    packet.write("data/sets/next.yaml", "- name: Secret");
    let core = json!([{"name": "Bolt", "crit": 0.05, "text": "Crit 5%"}]);
    let all = json!({"core": core, "old": {"promo": [{"name": "Gale"}]}});
    assert_eq!(value(&packet, "data.sets"), all);
    packet.write("index.md", "```{table}\nrows: data.sets.core\n```");
    packet.run(&["build", "--strict"]).succeeds();
    assert_eq!(words(&article(&packet, "")), "Name Crit Text Bolt 5% Crit 5%");

    run(&packet, "data.sets.core[0].name * 2").fails(&["data/sets/core.csv:2:1"]);
    packet.write("data/sets.toml", "");
    packet.run(&["check"]).fails(&["`data/sets.toml` and `data/sets/` would both be `data.sets`"]);
}
