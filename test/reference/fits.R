# Writes fits.json: simulated rows, and R's answers for models of them. Run from this folder.
# Every left-out prediction comes from a real refit.
set.seed(20)
n <- 96
d <- data.frame(x = round(runif(n, 1, 9), 2), z = round(rnorm(n, 50, 6), 1), dose = sample(c(5, 10, 20), n, TRUE),
  a = sample(c("ash", "birch", "cedar"), n, TRUE), b = sample(c("no", "yes"), n, TRUE),
  site = rep_len(paste0("s", 1:7), n), w = round(runif(n, 0.5, 4), 2))
d$y <- round(exp(1 + 0.15 * d$x + 0.01 * d$z + 0.3 * (d$a == "birch") + rnorm(n, 0, 0.2)), 2)
d$z[c(3, 40)] <- NA
d$b[17] <- NA
csv <- paste(capture.output(write.csv(d, row.names = FALSE, quote = FALSE, na = "")), collapse = "\n")
d[c("a", "b", "site")] <- lapply(d[c("a", "b", "site")], factor)

model <- function(formula, reference = NULL, effect = NULL, weights = NULL)
  list(formula = formula, reference = reference, effect = effect, weights = weights)
models <- c(lapply(c(
  "y ~ x + z", "y ~ 0 + x + z", "y ~ a * b + x", "y ~ 0 + a * b", "y ~ a / x", "y ~ a:b", "y ~ x:site", "y ~ 0 + x:a + b",
  "y ~ b:x + a:b", "y ~ (x + I(x^2)) * site", "y ~ a * site", "y ~ factor(dose) * x", "y ~ poly(x, 3) * b",
  "y ~ poly(z, 2, raw = TRUE) + scale(x)", "y ~ I(scale(x)^2)", "y ~ I(x > 4) * z", "y ~ x + z + I(x - 2 * z)",
  "y ~ (log(x) + sqrt(z) + a)^2 - sqrt(z):a", "y ~ I(1/x) + exp(x/10) + log(z, 2)", "log(y) ~ x + a", "log10(y) ~ log(x) * site",
  "sqrt(y) ~ x + z", "log(y) ~ 0 + x"), model),
  list(model("y ~ a * x", reference = list(a = "cedar")), model("y ~ site * b + x", effect = c("site", "b")),
    model("y ~ a * site", reference = list(site = "s7"), effect = "site"), model("y ~ x * site", weights = "w"),
    model("log(y) ~ x + a", weights = "w"), model("sqrt(y) ~ z", weights = "w")))

answer <- function(m) {
  f <- as.formula(m$formula)
  rows <- d[complete.cases(d[all.vars(f)]), ]
  for (name in names(m$reference)) rows[[name]] <- relevel(rows[[name]], m$reference[[name]])
  for (name in m$effect) {
    levels <- levels(rows[[name]])
    contrasts(rows[[name]]) <- `colnames<-`(contr.sum(length(levels)), head(levels, -1))
  }
  rows$weight <- if (is.null(m$weights)) 1 else rows[[m$weights]]
  # lm relearns scale() when it predicts from inside I(), so a refit writes its own centre and unit in.
  refit <- function(part) {
    learned <- sprintf("I(((x - %.17g) / %.17g)^2)", mean(part$x), sd(part$x))
    lm(as.formula(sub("I(scale(x)^2)", learned, m$formula, fixed = TRUE)), part, weights = weight)
  }
  g <- if (is.name(f[[2]])) "none" else as.character(f[[2]][[1]])
  k <- if (g == "log10") log(10) else 1
  plain <- function(z) switch(g, none = z, sqrt = z^2, exp(k * z))
  on_y <- function(fit, new, method) {
    p <- suppressWarnings(predict(fit, new, se.fit = TRUE))
    v <- switch(method, forecast = p$se.fit^2 + sigma(fit)^2 / new$weight, normal = sigma(fit)^2 / new$weight, 0)
    if (g == "none") p$fit
    else if (method == "smearing") sapply(p$fit, function(z) mean(plain(z + resid(fit))))
    else if (g == "sqrt") p$fit^2 + v else plain(p$fit) * exp(k^2 * v / 2)
  }
  fit <- lm(f, rows, weights = weight)
  s <- summary(fit)
  methods <- if (g == "none") "forecast" else c("forecast", "normal", "naive", if (is.null(m$weights)) "smearing")
  total <- sum((rows$y - mean(rows$y))^2)
  others <- if (max(hatvalues(fit)) < 1 - 1e-8) lapply(seq_len(nrow(rows)), function(i) refit(rows[-i, ]))
  scores <- lapply(setNames(nm = methods), function(method) list(
    r2 = 1 - sum((rows$y - on_y(refit(rows), rows, method))^2) / total,
    press = if (is.null(others)) NA else sum(sapply(seq_along(others), function(i) rows$y[i] - on_y(others[[i]], rows[i, ], method))^2)))
  slope <- switch(g, none = 1, sqrt = 0.5 / sqrt(rows$y), 1 / (k * rows$y))
  robust <- if (!is.null(others)) sapply(c("HC0", "HC1", "HC2", "HC3"), function(type) I(unname(sqrt(diag(sandwich::vcovHC(fit, type))))), simplify = FALSE)
  factors <- lapply(union(names(m$reference), m$effect), function(column)
    Filter(length, list(column = column, reference = m$reference[[column]], coding = if (column %in% m$effect) "effect")))
  Filter(length, list(spec = Filter(length, list(formula = m$formula, factors = factors, weights = m$weights)), n = nobs(fit),
    terms = I(names(coef(fit))), estimates = I(unname(coef(fit))), errors = I(unname(sqrt(diag(vcov(fit))))), robust = robust,
    r2 = s$r.squared, adjusted = s$adj.r.squared, f = s$fstatistic[[1]], aic = AIC(fit), bic = BIC(fit),
    aicOnY = AIC(fit) - 2 * sum(log(slope)), leverages = unname(head(hatvalues(fit), 5)), scores = scores))
}
writeLines(jsonlite::toJSON(list(csv = csv, models = lapply(models, answer)), auto_unbox = TRUE, digits = I(13), na = "null"), "fits.json")
