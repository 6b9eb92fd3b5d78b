from klaverjassen.rules import Klaverjassen

__all__ = ["Klaverjassen"]
