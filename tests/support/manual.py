"""Reading the manual's pages."""

from markdown_it import MarkdownIt


def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text())


def fenced(page, language, containing=""):
    """The page's one block in this language that has this text."""
    blocks = (token.content for token in tokens(page) if token.type == "fence" and token.info.strip() == language)
    [block] = (each for each in blocks if containing in each)
    return block
