"""The pages of `airfilm report`, in headless Chromium."""

import shutil
import struct
from pathlib import Path
from xml.etree import ElementTree

import h5py
import numpy as np
import pytest
from playwright.sync_api import sync_playwright

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(scope="module")
def show(airfilm, tmp_path_factory):
    """Draws an input and opens its page, which must load nothing else and log no error."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        complaints = []

        def open_page(source, *options):
            path = tmp_path_factory.mktemp("page") / "report.html"
            airfilm("report", source, "-o", path, *options)
            assert path.stat().st_size < 1.5e6
            page = browser.new_page()
            for event in ["pageerror", "console"]:
                page.on(event, lambda complaint: complaints.append(complaint))
            page.on("request", lambda request: request.url == path.as_uri() or complaints.append(request))
            page.goto(path.as_uri())
            assert not complaints
            assert page.locator("figure > svg").count() == page.locator("figure").count()
            return page

        yield open_page
        assert not complaints


def titles(page):
    return set(page.locator("figure > svg").evaluate_all("all => all.map(svg => svg.ariaLabel)"))


def figure(page, title):
    return page.locator(f"figure:has(> svg[aria-label='{title}'])")


def data(page, title):
    """What a figure was given to draw, with its map unpacked."""
    return figure(page, title).evaluate("""holder => {
        const figure = JSON.parse(holder.querySelector("script").textContent);
        return JSON.parse(JSON.stringify({...figure, values: figure.field && [...unpack(figure.field)]}));
    }""")


def point_at(page, title, across, up):
    """Moves the mouse to these shares of a map's frame, and gives what the figure then reads out."""
    image = figure(page, title).locator("image").first
    image.scroll_into_view_if_needed()
    box = image.bounding_box()
    page.mouse.move(box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"])
    return figure(page, title).locator("output").text_content().splitlines()


def numbers(readout):
    return [float(line.split(": ")[1]) for line in readout]


def saved(page, title, kind):
    with page.expect_download() as download:
        figure(page, title).get_by_role("button", name=kind).click()
    assert download.value.suggested_filename.endswith("." + kind.lower())
    return download.value.path().read_bytes()


@pytest.fixture(scope="module")
def result(solved):
    return solved("configs/femto-modes.yaml", "grid.nodes=[81, 65]", "analysis.frequencies=[1 kHz, 1 MHz]")


@pytest.fixture(scope="module")
def steady(show, result):
    return show(result)


def test_a_steady_page_has_its_figures_and_numbers(steady, result):
    assert titles(steady) >= {"Pressure", "Gap", "Mass flow", "Gap along x", "Etched shape", "Grid", "Convergence"}
    with h5py.File(result) as stored:
        assert steady.locator("dd").first.text_content() == f"{stored['min_gap'][()] * 1e9:.5g} nm"
        assert f"{stored['mode_frequency'][0] / 1e3:.5g}" in steady.locator("article", has_text="Modes").inner_text()
        damping = stored["impedance_damping"][:, 0, 0]
        assert data(steady, "Damping in z")["series"][0]["y"] == pytest.approx(damping, rel=1e-6)


def test_a_map_holds_the_stored_values(steady, result):
    with h5py.File(result) as stored:
        gauge = (stored["pressure"][:].ravel() - 101325) / 1e3
    np.testing.assert_allclose(data(steady, "Pressure")["values"], gauge, rtol=2.5e-4, atol=1e-9)


def test_a_map_is_painted_the_right_way_up(show, solved):
    page = show(solved("configs/taper-flat.yaml", "grid.nodes=[33, 33]", "edges.inner=0.5 atm", "edges.outer=3 atm"))
    top, bottom = (
        figure(page, "Pressure")
        .locator("image")
        .first.evaluate("""async (node) => {
        const image = Object.assign(new Image(), {src: node.href.baseVal});
        await image.decode();
        const context = new OffscreenCanvas(image.width, image.height).getContext("2d", {willReadFrequently: true});
        context.drawImage(image, 0, 0);
        return [0, image.height - 1].map(row => [...context.getImageData(image.width / 2, row, 1, 1).data]);
    }""")
    )
    assert top[0] > top[2], "red at the outer edge"
    assert bottom[2] > bottom[0], "blue at the inner edge"
    assert numbers(point_at(page, "Pressure", 0.5, 0.999))[2] == pytest.approx(202.65, rel=0.05)


def test_streamlines_follow_a_skewed_disk(show, solved):
    flat = ["slider.rails=[]", "slider.taper=null", "slider.crown=0", "attitude={height: 50 nm}", "disk.skew=20 deg"]
    lines = data(show(solved("configs/taper-flat.yaml", "grid.nodes=[17, 17]", *flat)), "Mass flow")["series"][-1]
    dx, dy = (np.diff(np.array(lines[axis], dtype=float)) for axis in "xy")
    angles = np.degrees(np.arctan2(dy, dx)[np.hypot(dx, dy) > 15])
    assert len(angles) > 500
    np.testing.assert_allclose(angles, -20, atol=3)


def test_dragging_zooms_and_a_double_click_goes_back(steady):
    point_at(steady, "Gap", 0.6, 0.1)
    steady.mouse.down()
    point_at(steady, "Gap", 0.8, 0.3)
    steady.mouse.up()
    assert numbers(point_at(steady, "Gap", 0.5, 0.5))[:2] == pytest.approx([595, 140], abs=3)
    figure(steady, "Gap").locator("> svg").dblclick()
    assert numbers(point_at(steady, "Gap", 0.5, 0.5))[:2] == pytest.approx([425, 350], abs=3)


def test_figures_are_saved_as_png_and_svg(steady):
    png = saved(steady, "Pressure", "PNG")
    assert png.startswith(b"\x89PNG") and struct.unpack(">I", png[16:20]) == (1920,)
    assert len(png) > 200_000, "a blank picture would be small"
    svg = ElementTree.fromstring(saved(steady, "Pressure", "SVG"))
    assert "Pressure above ambient (kPa)" in [text.text for text in svg.iter(SVG + "text")]
    assert len(list(svg.iter(SVG + "image"))) == 2


def test_names_stay_text(show, solved):
    name = "</script><script>alert(1)</script><!-- &amp; <img src=x>"
    overrides = [f"slider.{items}.0.name='{name}'" for items in ["rails", "points_of_interest"]]
    page = show(solved("configs/walled.yaml", "grid.nodes=[65, 41]", *overrides, name="<script>.h5"))
    assert page.locator("h1").text_content() == "<script>.h5"
    assert page.get_by_role("cell", name=name, exact=True).count() == 2
    assert page.locator("script:not([type])").count() == 1 and page.locator("img").count() == 0
    svg = ElementTree.fromstring(saved(page, "Etched shape", "SVG"))
    assert name in [text.text for text in svg.iter(SVG + "text")]


def test_a_case_is_drawn_without_solving(show):
    page = show("configs/walled.yaml", "--set", "grid.nodes=[20001, 20001]")
    assert titles(page) == {"Etched shape", "Relief"}
    assert numbers(point_at(page, "Etched shape", 0.45, 0.4))[2] == 1600
    assert point_at(page, "Etched shape", 590 / 850, 0.5)[0] == "trailing step, point 1"


def test_a_mistyped_point_shows(show):
    page = show("configs/walled.yaml", "--set", "slider.rails.1.points.0=[1000, 165]")
    assert "'inner front pad') crosses itself" in page.get_by_role("alert").inner_text()
    assert data(page, "Etched shape")["series"][1]["x"][0] == 1000
    assert "1000" in figure(page, "Etched shape").locator("text").all_text_contents(), "the axis reaches it"


def test_a_large_grid_is_thinned(show, solved):
    result = solved("configs/wide-wedge.yaml", "grid.nodes=[3001, 5]")
    shown = data(show(result), "Pressure")
    with h5py.File(result) as stored:
        assert shown["field"]["x"] == pytest.approx(stored["x"][::6] * 1e6)
        gauge = stored["pressure"][:, ::6] - stored["pressure"][2, 0]
    np.testing.assert_allclose(shown["values"], gauge.ravel() / 1e3, rtol=2.5e-4, atol=1e-9)


def flutter(solved, amplitude, status=0):
    """The disk shakes at 3 MHz under a held wedge whose least gap is 50 nm, for 3,000 steps."""
    run = f"transient={{duration: 30 us, step: 10 ns, flutter: {{amplitude: {amplitude}, frequency: 3 MHz}}}}"
    return solved("configs/wide-wedge.yaml", "grid.nodes=[9, 3]", run, status=status)


def test_a_long_history_keeps_its_extremes_and_its_spectrum_finds_the_tone(show, solved):
    page = show(flutter(solved, "5 nm"))
    assert titles(page) >= {"Normal forces", "Minimum gap, close up", "Pressure at 30 µs", "Pressure"}
    assert "Spectrum of the roll" not in titles(page)
    gaps = data(page, "Minimum gap")["series"][0]["y"]
    assert len(gaps) <= 1400 and (min(gaps), max(gaps)) == pytest.approx((45, 55))
    spectrum = data(page, "Spectrum of the minimum gap")["series"][0]
    peak = np.argmax(spectrum["y"])
    assert (spectrum["x"][peak], spectrum["y"][peak]) == pytest.approx((3000, 5), rel=0.01)


def test_a_crash_is_announced(show, solved):
    assert "crashed into the disk" in show(flutter(solved, "60 nm", status=1)).get_by_role("alert").inner_text()


def test_a_sweep_has_a_curve_for_each_other_value_and_names_its_failures(show, solved):
    sweep = "sweep={attitude.height: [60 nm, -5 nm, 40 nm], disk.speed: [10 m/s, 20 m/s]}"
    result = solved("configs/wide-wedge.yaml", "grid.nodes=[9, 3]", sweep, status=1)
    page = show(result)
    slow, fast = data(page, "load")["series"]
    assert (slow["name"], fast["name"]) == ("disk.speed = 10 m/s", "disk.speed = 20 m/s")
    assert fast["x"] == [-5, 40, 60] and fast["y"][0] is None
    with h5py.File(result) as stored:
        assert fast["y"][1:] == pytest.approx(stored["load"][:][[2, 0], 1] * 1e3, rel=1e-6)
    assert "2 of the 6 cases failed" in page.get_by_role("alert").inner_text()
    assert page.get_by_role("cell", name="attitude.height = -5 nm").count() == 2


def test_a_tolerance_study_has_histograms_of_all_its_cases(show, solved):
    study = "tolerance={samples: 1200, vary: {attitude.height: {sigma: 3 nm}}, limits: {min_gap: {min: 47 nm}}}"
    result = solved("configs/wide-wedge.yaml", "grid.nodes=[9, 3]", study)
    page = show(result)
    bars, limit = data(page, "Spread of min_gap")["series"]
    with h5py.File(result) as stored:
        gaps = stored["min_gap"][:] * 1e9
    assert bars["y"] == np.histogram(gaps, len(bars["y"]))[0].tolist()
    assert limit["x"][0] == 47
    assert page.locator("dl > div", has_text="Yield").locator("dd").inner_text() == f"{np.mean(gaps >= 47) * 100:.4g} %"
    assert f"{np.median(gaps):.5g}" in page.locator("article", has_text="Statistics").inner_text()


def test_a_page_replaces_neither_an_input_nor_a_result(airfilm, result, tmp_path):
    case = Path(shutil.copy("configs/walled.yaml", tmp_path))
    assert "would replace the input" in airfilm("report", case, "-o", case, status=2).stderr
    assert "holds a result" in airfilm("report", case, "-o", result, status=2).stderr
    airfilm("report", case)
    assert case.with_suffix(".html").exists()
