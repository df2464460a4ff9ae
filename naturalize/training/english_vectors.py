"""Write ``models/english/vectors.safetensors`` from a pretrained model of English.

python -m naturalize.training.english_vectors
"""

import numpy as np
from safetensors.numpy import save_file

from naturalize.resources import shipped
from naturalize.scoring.english_vectors import FILE
from naturalize.scoring.names.model import NameModel
from naturalize.scoring.store import ModelStore, quantise_coarsely
from naturalize.syntax.filetypes import LANGUAGES
from naturalize.text.checksum import checksum
from naturalize.text.english import is_english
from naturalize.text.words import singular

_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
_WIDTH = 48
_FEWEST_FILES = 3


def main() -> None:
    from sentence_transformers import SentenceTransformer

    encoder, store = SentenceTransformer(_MODEL, device="cpu"), ModelStore(shipped("models"))
    # The model's own tokens are everyday words, which the corpus's code often lacks.
    known = set(encoder.tokenizer.vocab)
    for language in LANGUAGES:
        lexicon = NameModel.load(store, language).lexicon()
        known.update(word for word, files in lexicon.items() if files >= _FEWEST_FILES)
    words = sorted({singular(word) for word in known if is_english(word)}, key=checksum)
    vectors = encoder.encode(words, batch_size=256, normalize_embeddings=True)
    vectors -= vectors.mean(axis=0)
    axes = np.linalg.svd(vectors, full_matrices=False)[2][:_WIDTH]
    # Row 0 is for unknown words.
    rows, _ = quantise_coarsely(np.vstack([np.zeros(_WIDTH), vectors @ axes.T]))
    save_file({"hashes": np.array([*map(checksum, words)], np.uint32), "vectors": rows}, FILE)


if __name__ == "__main__":
    main()
