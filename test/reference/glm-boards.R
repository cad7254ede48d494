# Writes glm-boards.json: how models of several kinds score on one board, for the rows of glm.json. Run from this folder.
d <- read.csv(text = jsonlite::fromJSON("glm.json")$csv, stringsAsFactors = TRUE)
tight <- glm.control(1e-14, 100)
fit <- function(formula, family, data = d, weights = NULL)
  suppressWarnings(do.call(glm, list(formula, family, data, weights = if (!is.null(weights)) data[[weights]], control = tight)))
predicted <- function(m, data = d) unname(predict(m, data, type = "response"))
auc <- function(y, p) mean(outer(signif(p[y == 1], 12), signif(p[y == 0], 12), function(a, b) (a > b) + (a == b) / 2))
log_loss <- function(y, p) -mean(dbinom(y, 1, p, log = TRUE))
# For each row: its prediction and the mean of y, both from the other folds.
left_out <- function(formula, family, folds, weights = NULL, w = rep(1, nrow(d))) {
  y <- d[[all.vars(formula)[1]]]; p <- centre <- numeric(nrow(d))
  for (k in unique(folds)) {
    out <- folds == k
    p[out] <- predicted(fit(formula, family, d[!out, ], weights), d[out, ])
    centre[out] <- weighted.mean(y[!out], w[!out])
  }
  list(p = p, sse = sum(w * (y - p)^2), r2 = 1 - sum(w * (y - p)^2) / sum(w * (y - centre)^2))
}

yes_no <- function(formula, family) {
  p <- predicted(fit(formula, family)); q <- left_out(formula, family, d$site)$p
  held <- 61:90; h <- predicted(fit(formula, family, d[-held, ]), d[held, ])
  scores <- function(y, p) list(auc = auc(y, p), log_loss = if (family$family == "binomial") log_loss(y, p) else NA)
  list(comparison = scores(d$flag, p), crossvalidation = scores(d$flag, q), holdout = scores(d$flag[held], h))
}
share <- function(family, weights) {
  w <- d$trials; sse <- sum(w * (d$share - predicted(fit(share ~ x, family, d, weights)))^2)
  folds <- left_out(share ~ x, family, d$site, weights, w); rows <- left_out(share ~ x, family, seq_len(nrow(d)), weights, w)
  list(comparison = list(sse = sse, r2_comparable = 1 - sse / sum(w * (d$share - weighted.mean(d$share, w))^2)),
    crossvalidation = list(mse = folds$sse / sum(w), r2 = folds$r2), jackknife = list(press = rows$sse, p2 = rows$r2))
}
stepped <- function(kind, formula, family, k = 2) {
  m <- step(glm(formula, family, d, control = tight), trace = 0, k = k)
  list(formula = sprintf("%s(%s)", kind, deparse1(formula)), criterion = if (k == 2) "aic" else "bic",
    terms = I(labels(terms(m))), rank = m$rank, aic = AIC(m))
}

p <- predicted(fit(flag ~ x + a, binomial())); called <- p >= 0.35
bins <- split(data.frame(p, y = d$flag), ceiling(rank(p) / 15))
bare <- predicted(fit(count ~ offset(log(hours)), poisson()))
jsonlite::write_json(list(
  yesNo = list(yes_no(flag ~ x + a, binomial()), yes_no(flag ~ a, binomial("probit")), yes_no(flag ~ x + a, gaussian())),
  share = list(share(binomial(), "trials"), share(gaussian(), NULL)),
  exposure = 1 - sum((d$count - bare)^2) / sum((d$count - mean(d$count))^2),
  classification = list(accuracy = mean(called == d$flag), sensitivity = mean(called[d$flag == 1]),
    specificity = mean(!called[d$flag == 0]), precision = mean(d$flag[called])),
  calibration = unname(lapply(bins, function(bin) list(predicted = mean(bin$p), observed = mean(bin$y),
    lower = suppressWarnings(prop.test(sum(bin$y), nrow(bin), correct = FALSE))$conf.int[1]))),
  steps = list(stepped("logistic", flag ~ x * a + year + hours + w, binomial()),
    stepped("probit", flag ~ x + a + year + site, binomial("probit"), log(nrow(d))),
    stepped("poisson", count ~ x * a + year + site + offset(log(hours)), poisson()),
    stepped("gamma", cost ~ x * a + year + hours, Gamma("log")))),
  "glm-boards.json", auto_unbox = TRUE, digits = I(13), na = "null")
