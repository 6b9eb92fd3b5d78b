"""Reading the manual's pages."""

from markdown_it import MarkdownIt


def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text())
