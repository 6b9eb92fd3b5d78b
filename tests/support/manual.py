"""Reading the manual's pages."""

from markdown_it import MarkdownIt


def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text())


def fenced(page, language):
    """The page's one block in this language."""
    [block] = (token.content for token in tokens(page) if token.type == "fence" and token.info.strip() == language)
    return block
