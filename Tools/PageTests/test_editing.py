"""The page while its shaders are being edited."""

import json

from page import PageTest
from selenium.webdriver.common.keys import Keys
from server import wait_for


class EditingTests(PageTest):
    def test_a_save_changes_the_pixels_and_keeps_the_value(self) -> None:
        self.open("flat")
        self.labelled("red").send_keys(Keys.END)
        self.expect_pixel([255, 51, 0])
        self.edit("flat.metal", "0.2, 0, 1", "0.2, 0.8, 1")
        self.expect_pixel([255, 51, 204])
        self.assertEqual(self.browser.switch_to.active_element, self.labelled("red"))
        self.expect_texts("#listing li:nth-child(5) code", "    return half4(red, 0.2, 0.8, 1);")

    def test_an_error_shows_at_its_line_and_clears(self) -> None:
        self.open("flat")
        self.edit("flat.metal", "half4(red,", "half4(crimson,")
        self.expect_texts("#preview-badge", "Stale")
        self.assertRegex(self.find("#fault").text, r"^flat\.metal:5: .*crimson")
        self.expect_texts("#listing li.error:nth-child(5) code", "    return half4(crimson, 0.2, 0, 1);")
        self.assertIn("undeclared identifier 'crimson'", self.texts("#listing li:nth-child(5) .annotation")[0])
        self.expect_pixel([102, 51, 0, 255])

        self.edit("flat.metal", "crimson", "1 - red")
        self.expect_pixel([153, 51, 0])
        self.expect_texts("#preview-badge, #fault", "", "")
        self.expect_texts("#listing .error")

    def test_a_finding_shows_in_the_list_and_at_its_line(self) -> None:
        self.open("flat")
        self.expect_texts("#findings li", "Every check passed.")
        self.edit("flat.metal", "0.2, 0, 1", "sqrt(-1 - position.x), 0, 1")
        wait_for(lambda: self.texts("#findings code"), lambda codes: "not-finite" in codes)
        self.find("#listing li.error:nth-child(5)")
        self.expect_texts("#finding-count.error", "1 finding")
        self.find("#finding-count").click()
        self.find("#findings:focus")

    def test_files_come_and_go_and_a_broken_one_says_why(self) -> None:
        self.open()
        (self.project / "fresh.metal").write_text("[[stitchable]] half4 fresh(float2 p, half4 c) { return oops; }")
        wait_for(lambda: self.find("#grid").text, lambda text: "fresh.metal:1" in text and "oops" in text)
        self.edit("fresh.metal", "oops", "half4(0, 1, 0, 1)")
        self.expect_pixel([0, 255, 0], "[href$=fresh] canvas", within=3)
        self.expect_texts("#broken .broken")
        self.find("[href$=fresh]").click()
        (self.project / "fresh.metal").unlink()
        self.expect_texts("#missing:not([hidden]) h1", "No effect is called “fresh”")

    def test_an_effect_in_c_is_building_until_it_shows_and_offers_only_what_it_can_do(self) -> None:
        self.open("flat")
        self.browser.execute_script("location.hash = '#/effect/plain'; spy.record('#missing-title')")
        self.expect_texts("#missing:not([hidden]) h1", "No effect is called “plain”")
        (self.project / "plain.effect.c").write_text(
            "#include <stitchfx_effect.h>\n"
            "static float4 plain(float2 p, const stitchfx_view *view) { return (float4){0, view->time > 1, 0, 1}; }\n"
            "STITCHFX_FILL_EFFECT(plain);\n"
        )
        self.expect_pixel([0, 255, 0, 255])
        self.assertIn("Building…", self.browser.execute_script("return spy.recorded"))
        self.expect_texts(
            "#copy-swift:not([hidden]), .tools button:not([hidden])", "Compare", "Save frame", "Record", "Copy link"
        )

    def test_markup_in_titles_source_and_errors_stays_text(self) -> None:
        markup = "</h3><img src=x id=planted>&amp;"
        self.edit("catalog.json", '"Flat"', f'{json.dumps(markup)}, "summary": {json.dumps(markup)}')
        self.open()
        self.expect_texts(".card[href$=flat] :is(h3, p)", markup, markup)
        self.open("flat")
        self.edit("flat.metal", "using namespace metal;", f"#error {markup}")
        self.expect_texts("#listing li.error :is(code, p)", f"#error {markup}", f"error: {markup}")
        self.expect_texts("#title, #summary, #fault", markup, markup, f"flat.metal:2: {markup}")
        self.assertEqual(self.texts("#planted"), [])

    def test_a_lost_connection_shows_and_mends(self) -> None:
        self.open("flat")
        self.enter("red, as a number", "1")
        self.server.stop()
        self.expect_texts("#preview-badge", "Offline")
        self.assertIn("Reconnecting", self.find("#lost").text)
        self.edit("flat.metal", "0.2, 0, 1", "0.2, 1, 1")
        self.serve(self.server.port, self.server.token)
        self.expect_pixel([255, 51, 255])
        self.expect_texts("#lost, #preview-badge", "", "")
