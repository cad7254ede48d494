# Writes inference.json: simulated, unbalanced rows, and the answers of car and emmeans. Run from this folder.
suppressMessages({library(car); library(emmeans)})
set.seed(31)
n <- 150
d <- data.frame(x = round(runif(n, 1, 9), 2), z = round(rnorm(n, 50, 6), 1), dose = sample(c(5, 10, 20), n, TRUE),
  a = sample(c("ash", "birch", "cedar"), n, TRUE, c(5, 3, 2)), b = sample(c("no", "yes"), n, TRUE, c(2, 1)),
  site = sample(paste0("s", 1:6), n, TRUE), flag = rbinom(n, 1, 0.25), w = round(runif(n, 0.5, 4), 2))
d$plot <- paste0(d$a, ifelse(d$a == "ash", sample(3, n, TRUE), sample(2, n, TRUE)))
d$gap <- ifelse(d$a == "cedar", sample(c("p", "q"), n, TRUE), sample(c("p", "q", "r"), n, TRUE))
d$y <- round(exp(1 + 0.15 * d$x + 0.01 * d$z + 0.3 * (d$a == "birch") + 0.2 * d$flag + rnorm(n, 0, 0.2)), 2)
d$bed <- paste0(d$a, d$b, ifelse(d$a == "ash", seq_len(n) %% 3, seq_len(n) %% 2))
d$age <- c("18-30", "31+", "child")[seq_len(n) %% 5 %% 3 + 1]
csv <- paste(capture.output(write.csv(d, row.names = FALSE, quote = FALSE)), collapse = "\n")
for (name in c("a", "b", "site", "plot", "gap", "bed", "age")) d[[name]] <- factor(d[[name]])

fit <- function(formula, weighted = FALSE, contrast = "contr.treatment") {
  old <- options(contrasts = c(contrast, "contr.poly"))
  on.exit(options(old))
  do.call(lm, list(as.formula(formula), quote(d), weights = if (weighted) quote(w)))
}
spec <- function(formula, weighted) Filter(length, list(formula = formula, weights = if (weighted) "w"))
tests <- function(a) {
  a <- a[!rownames(a) %in% c("(Intercept)", "Residuals"), ]
  Filter(length, list(df = I(a$Df), squares = if (!is.null(a$`Sum Sq`)) I(a$`Sum Sq`), f = I(a[[grep("^F", names(a))]]), p = I(a$`Pr(>F)`)))
}

# With aliased columns, each test compares two sets of columns.
by_comparison <- function(m, type) {
  X <- model.matrix(m); owner <- attr(X, "assign"); holds <- attr(terms(m), "factors") > 0
  part <- function(dropped) lm.fit(X[, !owner %in% dropped, drop = FALSE], d$y)
  rows <- sapply(seq_len(ncol(holds)), function(t) {
    family <- if (type == 3) t else which(colSums(holds[holds[, t], , drop = FALSE]) == sum(holds[, t]))
    small <- part(family); large <- part(setdiff(family, t))
    df <- large$rank - small$rank
    c(df, if (df) sum(small$residuals^2) - sum(large$residuals^2) else NA)
  })
  f <- rows[2, ] / rows[1, ] / sigma(m)^2
  list(df = I(rows[1, ]), squares = I(rows[2, ]), f = I(f), p = I(pf(f, rows[1, ], m$df.residual, lower.tail = FALSE)))
}
anova_case <- function(formula, weighted = FALSE) {
  m <- fit(formula, weighted); s <- fit(formula, weighted, "contr.sum")
  if (anyNA(coef(m))) return(list(spec = spec(formula, weighted), types = list(NA, by_comparison(m, 2), by_comparison(s, 3))))
  robust <- function(m, type) tests(suppressMessages(Anova(m, type = type, vcov. = sandwich::vcovHC(m, "HC1"))))
  list(spec = spec(formula, weighted), types = list(tests(anova(m)), tests(Anova(m)), tests(Anova(s, type = 3))),
    robust = list(robust(m, 2), robust(s, 3)))
}
anovas <- c(lapply(c("y ~ x + z + a", "y ~ a * b * x", "y ~ a * site", "y ~ 0 + a * b", "y ~ 0 + x + a + b", "y ~ a / b", "y ~ a / x",
  "y ~ x:z + x:a", "y ~ b + x:a", "y ~ factor(dose) * a + z", "y ~ poly(x, 3) * b", "log(y) ~ (x + I(x^2)) * a", "y ~ I(x > 4) * a",
  "y ~ a * gap + x", "y ~ a + plot + x", "y ~ a / plot", "y ~ x + z + I(x - 2 * z) + a", "y ~ a:b + x"), anova_case),
  list(anova_case("y ~ a * b + x", TRUE), anova_case("y ~ x * site", TRUE)))

means_case <- function(formula, factor, weighted = FALSE, robust = FALSE, paired = TRUE) {
  m <- fit(formula, weighted)
  grid <- suppressMessages(if (robust) emmeans(m, factor, vcov. = sandwich::vcovHC(m, "HC3")) else emmeans(m, factor))
  e <- as.data.frame(grid); p <- as.data.frame(summary(pairs(grid), infer = TRUE))
  Filter(length, list(spec = spec(formula, weighted), factor = factor, errors = if (robust) "hc3",
    means = Filter(length, list(estimate = e$emmean, std_error = e$SE, lower = e$lower.CL)),
    pairs = if (paired) list(contrast = I(as.character(p$contrast)), estimate = I(p$estimate), std_error = I(p$SE), p_tukey = I(p$p.value), upper = I(p$upper.CL))))
}
means <- list(means_case("y ~ a * b + x", "a"), means_case("y ~ a * b + x", "b"), means_case("log(y) ~ a * log(x) + site", "site"),
  means_case("y ~ a * flag + poly(x, 2)", "a"), means_case("y ~ factor(dose) * x + I(x^2)", "dose"), means_case("y ~ 0 + a + b + x:z", "b"),
  means_case("y ~ a * gap", "a"), means_case("y ~ a * gap", "gap"), means_case("y ~ a * gap + site", "site"), means_case("y ~ a / plot", "a"),
  means_case("y ~ a + plot + x", "a"), means_case("y ~ a + plot + x", "plot", paired = FALSE), means_case("y ~ a / gap", "a"),
  means_case("y ~ a + b + bed", "a"), means_case("y ~ a * b + bed + x", "b"), means_case("y ~ age + x", "age"),
  means_case("y ~ a + I(x > 4) + scale(z)", "a"), means_case("y ~ site * x", "site", weighted = TRUE), means_case("y ~ a * b + z", "a", robust = TRUE))

nested_case <- function(reduced, full, weighted = FALSE) {
  small <- fit(reduced, weighted); large <- fit(full, weighted); a <- anova(small, large)
  kept <- !is.na(coef(large))
  inside <- qr.solve(model.matrix(large)[, kept], model.matrix(small)[, !is.na(coef(small)), drop = FALSE])
  L <- t(MASS::Null(inside)); u <- L %*% coef(large)[kept]
  wald <- drop(t(u) %*% solve(L %*% sandwich::vcovHC(large, "HC1") %*% t(L), u)) / nrow(L)
  list(reduced = spec(reduced, weighted), full = spec(full, weighted), df = a$Df[2], f = a$F[2], p = a$`Pr(>F)`[2], robust = wald)
}
nested <- list(nested_case("y ~ x", "y ~ x * a"), nested_case("y ~ x + I(x^2)", "y ~ poly(x, 4)"), nested_case("y ~ dose", "y ~ factor(dose) + z"),
  nested_case("y ~ 0 + x", "y ~ x + z"), nested_case("y ~ a", "y ~ 0 + plot"), nested_case("y ~ I(x + z)", "y ~ x + z"),
  nested_case("y ~ a + gap", "y ~ a * gap"), nested_case("y ~ a + x", "y ~ a + plot + x"), nested_case("y ~ 1", "y ~ site"),
  nested_case("log(y) ~ scale(x)", "log(y) ~ x * site", TRUE))

lack_case <- function(formula, cells, weighted = FALSE) {
  a <- anova(fit(formula, weighted), fit(cells, weighted))
  list(spec = spec(formula, weighted), df = c(a$Df[2], a$Res.Df[2]), f = a$F[2], p = a$`Pr(>F)`[2])
}
lack <- list(lack_case("y ~ log(dose) + a", "y ~ factor(dose):a"), lack_case("y ~ dose + flag + b", "y ~ factor(dose):factor(flag):b", TRUE))

standardized_case <- function(formula, scaled, weighted = FALSE)
  list(spec = spec(formula, weighted), figures = unname(coef(summary(fit(scaled, weighted)))[-1, 1:2]))
standardized <- list(standardized_case("y ~ x + log(z) + a", "scale(y) ~ scale(x) + scale(log(z)) + a"),
  standardized_case("log(y) ~ (x + I(x^2)) * b", "scale(log(y)) ~ (scale(x) + I(scale(x)^2)) * b"),
  standardized_case("y ~ x + z + I(x * z)", "scale(y) ~ scale(x) * scale(z)"), standardized_case("y ~ poly(x, 2)", "scale(y) ~ scale(poly(x, 2))"),
  standardized_case("y ~ x + x:z", "scale(y) ~ scale(x) + scale(x * z)"), standardized_case("y ~ x + z", "scale(y) ~ scale(x) + scale(z)", TRUE))

ranges <- expand.grid(t = c(0.4, 2, 3.5, 5), k = c(3, 8, 60), df = c(5, 24, 1000))
ranges$p <- with(ranges, ptukey(sqrt(2) * t, k, df, lower.tail = FALSE))

writeLines(jsonlite::toJSON(list(csv = csv, anovas = anovas, means = means, nested = nested, lack = lack, standardized = standardized, ranges = ranges),
  auto_unbox = TRUE, digits = I(12), na = "null"), "inference.json")
