"""The map of a store. docs/map.md describes it.

`survey` reads what may be shown, `document` shapes it as JSON, and `exporter` serves that to `memory_map.py`.
For the page, `groups` gives every fact a place, and `page` joins the data with the HTML, CSS and JS files here.
"""
