"""scikit-learn's side of the forest benchmark.

usage: forest.py TABLE METADATA POSITIVE SAMPLES TREES

SAMPLES is Winnow's table of the test samples of each run. Prints the mean AUC on those splits, and
the CPU time of fitting and scoring alone.
"""

import json
import sys
import time

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score

table, metadata, positive, samples, trees = sys.argv[1:]

counts = pd.read_csv(table, sep="\t", index_col=0).T
labels = pd.read_csv(metadata, sep="\t", index_col=0, dtype=str)["Var"].dropna()
labels = labels[labels.index.isin(counts.index)]
x = counts.loc[labels.index].to_numpy(float)
x = (x / x.sum(1, keepdims=True)).astype(np.float32)
y = (labels == positive).to_numpy()

runs = pd.read_csv(samples, sep="\t", dtype=str).groupby("run")["sample"]
tests = [labels.index.isin(ids) for _, ids in runs]

start = time.process_time()
scores = [
    RandomForestClassifier(int(trees), random_state=run).fit(x[~test], y[~test]).predict_proba(x[test])
    for run, test in enumerate(tests)
]
seconds = time.process_time() - start

aucs = [roc_auc_score(y[test], score[:, 1]) for test, score in zip(tests, scores)]
print(json.dumps({"auc": np.mean(aucs), "seconds": seconds}))
