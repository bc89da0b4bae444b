"""Workbooks that are small on disk and large once they are read."""

import io
import zipfile
from collections.abc import Iterator

from . import FORMAT_2, Job

MEGABYTE = 1 << 20


def archive(name: str, parts: dict[str, str]) -> dict[str, str | bytes]:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        for path, text in parts.items():
            file.writestr(path, text)
    return {**FORMAT_2, name: packed.getvalue()}


def xlsx(rows: str, shared: str = "", styles: str = "", merged: str = "") -> dict[str, str | bytes]:
    def link(kind: str, target: str) -> str:
        kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
        return f'<Relationships><Relationship Id="a" Type="{kinds}/{kind}" Target="{target}"/></Relationships>'

    parts = {
        "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
        "xl/_rels/workbook.xml.rels": link("worksheet", "worksheets/a.xml"),
        "xl/workbook.xml": '<workbook><sheets><sheet name="A" r:id="a"/></sheets></workbook>',
        "xl/worksheets/a.xml": f"<worksheet><sheetData>{rows}</sheetData><mergeCells>{merged}</mergeCells></worksheet>",
        "xl/sharedStrings.xml": f"<sst><si><t>{shared}</t></si></sst>",
        "xl/styles.xml": f"<styleSheet><cellXfs>{styles}</cellXfs></styleSheet>",
    }
    return archive("data/a.xlsx", parts)


def ods(cell: str, rows: int = 1, columns: int = 1, sheets: int = 1) -> dict[str, str | bytes]:
    cell = f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type="string"><text:p>{cell}</text:p></table:table-cell>'
    row = f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'
    tables = "".join(f'<table:table table:name="S{n}">{row}</table:table>' for n in range(sheets))
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f"<office:document-content>{tables}</office:document-content>",
    }
    return archive("data/a.ods", parts)


def workbooks() -> Iterator[Job]:
    one = "<c><v>1</v></c>"
    yield Job("size on disk", "100 MB", {**FORMAT_2, "data/a.xlsx": bytes(101 * MEGABYTE)})
    yield Job("size unpacked", "32 MB", xlsx(" " * (33 * MEGABYTE)))
    yield Job("styles", "4 MB", xlsx("", styles="<xf/>" * MEGABYTE))
    yield Job("cells", "1000000 cells", xlsx(f"<row>{one * 10}</row>" * 100_001))
    yield Job("a far cell", "1000000 cells", xlsx('<row><c r="XFD1048576"><v>1</v></c></row>'))
    yield Job("a shared text", "16 MB", xlsx('<row><c t="s"><v>0</v></c></row>' * 100_000, shared="x" * MEGABYTE))
    merged = '<mergeCell ref="A1:J1000"/>' * 100_000
    yield Job("merged cells", "overlap", xlsx(f"<row>{one * 10}</row>" * 1000, merged=merged))
    yield Job("repeated rows", "1000000 cells", ods("x", rows=10**12))
    yield Job("repeated columns", "1000000 cells", ods("x", columns=10**12))
    yield Job("repeated sheets", "1000000 cells", ods("x", rows=1000, columns=900, sheets=1000))
    yield Job("repeated text", "16 MB", ods("x" * MEGABYTE, rows=100_000))
    yield Job("repeated spaces", "16 MB", ods('x<text:s text:c="2000000000"/>x'))
