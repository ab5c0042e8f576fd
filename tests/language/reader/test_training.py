from app.language.reader import clauses, linear, training


def test_the_weights_were_made_from_the_lines_and_features_as_they_are():
    stamp, _models = linear.load(clauses.WEIGHTS)
    assert stamp == training.stamp(), "Run: python -m app.language.reader.training"
