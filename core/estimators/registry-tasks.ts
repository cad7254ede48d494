// The kinds' own tasks, for the pool's threads, which load no more of them.
import './glm/scoring';
import './least-squares/absorbed/sums';
import './robust/reweighting';
import './penalized/logistic-folds';
import './penalized/squares-path';
