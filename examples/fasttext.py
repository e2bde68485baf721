"""Sets gensim's FastText, with CBOW, beside the built-in models.

python fasttext.py Eng-NA.zip wordbank.csv out
"""

import sys

from gensim.models import FastText, KeyedVectors

import lexigrow


class OnlineFastText:
    def __init__(self, seed: int) -> None:
        self.model = FastText(window=1, min_count=1, bucket=50_000, workers=1, seed=seed)
        self.unheard: list[list[str]] = []

    def hear(self, utterances: list[list[str]]) -> None:
        self.unheard += utterances  # gensim grows its vocabulary slowly, so once a checkpoint

    def vectors(self) -> KeyedVectors:
        speech, self.unheard = self.unheard, []
        if speech:
            self.model.build_vocab(speech, update=len(self.model.wv) > 0)
            rate = {"start_alpha": 0.025, "end_alpha": 0.025}
            self.model.train(speech, total_examples=len(speech), epochs=1, **rate)
        return self.model.wv


corpus, norms, out = sys.argv[1:]
settings = {"checkpoints.every": 6}
run = lexigrow.run("online", corpus, norms, out, settings, models={"fasttext": OnlineFastText})
rows = run.table("correlations").query("against == 'aoa' and word_class == 'nouns'")
densities = rows[rows.measure.isin(["skipgram_density", "svd_density", "fasttext_density"])]
print(densities.pivot(index="month", columns="measure", values="r").round(2))
print(run.table("learning").pivot(index="month", columns="model", values="category_agreement"))
