"""From a zip to insights."""

from playwright.sync_api import expect

from tests.formats.binary.test_positions import cube, xgp
from tests.web.drills.test_drills import MATCH
from tests.web.library.test_library import RENAMED, mat, zipped


def test_a_zip_becomes_a_library_and_insights(visit):
    page = visit()
    files = {"2020-01-01.mat": mat(), "2021-01-01.mat": mat("Cy"), "again.mat": mat("Cy"), "notes.txt": "hello"}
    page.go("/reviews")["#file"].set_input_files(
        {"name": "a.zip", "mimeType": "application/zip", "buffer": zipped(files)}
    )
    page.reads("#outcome", "2 matches added. 1 was already in your library. 1 file was refused.")
    page.reads("#refused", "notes.txt")
    page.reads("#duplicates a", "again.mat")
    page["#names"].fill("ZOË\ncy")
    page.press("Save names")
    expect(page["#matches .chip"]).to_have_count(2)
    page.go("/insights")
    expect(page["#periods button"]).to_have_count(2)
    page["#totals button"].first.click()
    expect(page[".positions a"]).to_have_count(2)
    expect(page["dialog a.primary"]).to_have_attribute("href", "/drills")
    page[".positions a"].first.click()
    page.reads("#verdict .played", "6/2")
    page.go("/reviews")["#search"].fill("zoë")
    expect(page["#matches li"]).to_have_count(1)
    for name in ("Download or delete", "Delete", "Delete"):
        page.press(name)
    page.reads("#summary", "1 match")
    page["#file"].set_input_files({"name": "b.zip", "mimeType": "application/zip", "buffer": zipped({"r": RENAMED})})
    page.reads("#noted", "Annie")
    expect(page.page.get_by_role("link", name="Learn from my mistakes")).to_have_attribute("href", "/drills")


def test_an_upload_remembers_my_name_opens_again_and_leads_to_its_drills(visit):
    page = visit()

    def upload():
        file = {"name": "a.mat", "mimeType": "", "buffer": MATCH.format("Ann : 0").encode()}
        page.go("/reviews")["#file"].set_input_files(file)
        page.press("Review the file")
        page.page.wait_for_url("**/reviews/*")
        return page.page.url.split("#")[0]

    first = upload()
    page.press("I am Ann")
    expect(page["#whose option:checked"]).to_have_text("Mine")
    assert upload() == first
    expect(page["#whose"]).to_have_value("white")
    expect(page["#worst button"]).to_have_count(2)
    expect(page["#my-name"]).to_be_hidden()

    page.go("/insights")["#cube-errors"].get_by_text("Wrong doubles").click()
    page.page.get_by_role("link", name="Drill these mistakes").click()
    expect(page["#type"]).to_have_value("wrong_double")
    page.reads("#left", "1 new")


def test_a_position_file_opens_as_a_position(visit):
    page = visit()
    page.go("/reviews")["#file"].set_input_files({"name": "a.xgp", "mimeType": "", "buffer": xgp(cube())})
    page.press("Review the file")
    page.page.wait_for_url("**/position?id=-BDB-*")
