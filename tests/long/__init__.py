"""The long tests borrow from these folders. Where two have a module of one name, the first wins."""
import sys
from pathlib import Path

FOLDERS = "bls12_381", "curves", "dialect", "hashes", "report", "source", "cli", "corpus"
sys.path[:0] = [str(Path(__file__).resolve().parents[1] / name) for name in FOLDERS]
