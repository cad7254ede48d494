# Writes searches.json: simulated rows, and what R's step, leaps and likelihoods make of them. Run from this folder.
set.seed(41)
n <- 90
shared <- rnorm(n)
d <- data.frame(round(exp(0.4 * (matrix(rnorm(n * 12), n) + shared)), 2), a = sample(c("ash", "birch", "cedar"), n, TRUE),
  b = sample(c("no", "yes"), n, TRUE), w = round(runif(n, 0.5, 4), 2))
d$y <- with(d, round(exp(1 + 0.5 * log(X1) + 0.2 * X2 - 0.1 * X5 + 0.2 * X3 * (b == "yes") + 0.2 * (a == "birch") + rnorm(n, 0, 0.2)), 2))
d$X4[c(3, 40)] <- NA
csv <- paste(capture.output(write.csv(d, row.names = FALSE, quote = FALSE, na = "")), collapse = "\n")
numbers <- paste("y ~", paste0("X", 1:12, collapse = " + "))

rows_for <- function(formula, weighted) transform(d[complete.cases(d[all.vars(as.formula(formula))]), ], w = if (weighted) w else 1)
fit <- function(formula, rows) do.call(lm, list(as.formula(formula), rows, weights = rows$w))
spec <- function(formula, weighted) c(list(formula = formula), if (weighted) list(weights = "w"))
cases <- function(answer, ...) do.call(Map, c(list(answer, USE.NAMES = FALSE), expand.grid(..., stringsAsFactors = FALSE)))

stepwise <- cases(function(formula, weighted, direction, criterion) {
  rows <- rows_for(formula, weighted)
  full <- fit(formula, rows)
  start <- if (direction == "forward") update(full, . ~ 1) else full
  found <- step(start, formula(full), direction = direction, k = if (criterion == "aic") 2 else log(nrow(rows)), trace = 0)
  list(spec = spec(formula, weighted), direction = direction, criterion = criterion, moves = nrow(found$anova) - 1,
    rank = found$rank, aic = AIC(found), bic = BIC(found))
}, formula = c(numbers, "log(y) ~ (X1 + X2 + X3 + a + b)^2", "y ~ X1 + X2 + I(X1 + X2) + X4 + X6 + poly(X3, 2) + a * b"),
  weighted = c(FALSE, TRUE), direction = c("both", "forward", "backward"), criterion = c("aic", "bic"))

subsets <- cases(function(weighted, intercept) {
  rows <- rows_for(numbers, weighted)
  best <- summary(leaps::regsubsets(rows[1:12], rows$y, rows$w, nvmax = 12, intercept = intercept))
  list(spec = spec(paste(numbers, if (!intercept) "- 1"), weighted), sse = best$rss, cp = best$cp)
}, weighted = c(FALSE, TRUE), intercept = c(TRUE, FALSE))

boxcox <- cases(function(right, weighted) {
  rows <- rows_for(paste("y ~", right), weighted)
  profile <- function(l) c(logLik(fit(sprintf("I((y^%.17g - 1) / %.17g) ~ %s", l, l, right), rows))) + (l - 1) * sum(log(rows$y))
  top <- optimize(profile, c(-3, 3), maximum = TRUE, tol = 1e-9)
  end <- function(limit) uniroot(function(l) profile(l) - top$objective + qchisq(0.95, 1) / 2, c(top$maximum, limit), tol = 1e-9)$root
  list(spec = spec(paste("y ~", right), weighted), lambda = top$maximum, logLikelihood = top$objective, lower = end(-3), upper = end(3))
}, right = c("1", "X1 + X4", "log(X1) + X2 + a + X3 * b"), weighted = c(FALSE, TRUE))

forms_of <- function(x) sprintf(c("%s", "log(%s)", "sqrt(%s)", "I(1/%s)"), x)
best_forms <- function(rows) {
  crossed <- c(paste(forms_of("X3"), "* b"), "X3 * b + I(X3^2)")
  all <- expand.grid(y = 1:4, x = c(forms_of("X1"), "X1 + I(X1^2)"), z = crossed)
  formulas <- sprintf("%s ~ %s + %s", forms_of("y")[all$y], all$x, all$z)
  jacobian <- colSums(log(cbind(1, 1 / rows$y, 0.5 / sqrt(rows$y), rows$y^-2)))
  sort(sapply(formulas, function(f) AIC(fit(f, rows))) - 2 * jacobian[all$y])
}
forms <- cases(function(weighted) list(spec = spec("y ~ X1 + X3 * b", weighted),
  aic = unname(head(best_forms(rows_for("y ~ X1", weighted)), 10))), weighted = c(FALSE, TRUE))

# Row i is in fold i mod 5.
rows <- rows_for(numbers, FALSE)
sums <- rowSums(sapply(0:4, function(fold) {
  out <- (as.integer(rownames(rows)) - 1) %% 5 == fold
  full <- fit(numbers, rows[!out, ])
  found <- step(full, formula(full), trace = 0)
  c(sum((rows$y[out] - predict(found, rows[out, ]))^2), sum((rows$y[out] - mean(rows$y[!out]))^2))
}))
nested <- list(formula = numbers, mse = sums[1] / nrow(rows), r2 = 1 - sums[1] / sums[2])

answers <- list(csv = csv, stepwise = stepwise, subsets = subsets, boxcox = boxcox, forms = forms, nested = nested)
writeLines(jsonlite::toJSON(answers, auto_unbox = TRUE, digits = I(13)), "searches.json")
