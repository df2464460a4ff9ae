"""Fill holes written ``/*? camera */`` with the calls that the language models expect there."""
