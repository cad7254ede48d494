# Writes questions.json: emmeans' and car's answers to the user's own questions, on unbalanced data.
# Run from this folder: Rscript questions.R
suppressMessages({ library(emmeans); library(car); library(sandwich) })
set.seed(15)
n <- 140
d <- data.frame(
  a = sample(c("ctl", "low", "mid", "top"), n, TRUE, c(4, 2, 3, 1.5)), b = sample(c("dry", "wet", "wild"), n, TRUE, c(3, 2, 2)),
  x = round(runif(n, 1, 9), 2), z = round(rnorm(n, 50, 10), 1), on = rbinom(n, 1, 0.4), hours = round(runif(n, 1, 4), 1), firm = sample(25, n, TRUE))
m <- with(d, 0.5 * (a == "mid") + 1.2 * (a == "top") + 0.7 * (a == "low") * (b == "wet") + 0.8 * x - 0.08 * x^2 + 0.004 * x * z + 0.3 * on)
d$y <- round(m + rnorm(n, 0, 0.3 + 0.06 * d$x), 3)
d$yes <- rbinom(n, 1, plogis(m - 3.3))
d$count <- rpois(n, d$hours * exp(m / 2 - 1))
d$cost <- round(exp(m / 2) * rgamma(n, 6, 6), 3)
given <- d
d$a <- factor(d$a); d$b <- factor(d$b)

tight <- list(epsilon = 1e-14, maxit = 100)
settled <- function(f, family) glm(f, family, d, control = tight, start = coef(glm(f, family, d, control = tight)))
right <- "a * b + x * z + I(x^2) + on"
with_response <- function(y, more = "") as.formula(paste(y, "~", right, more))
plain <- lm(with_response("y"), d)
cases <- list(
  list(formula = paste("y ~", right), fit = plain, V = vcov(plain), df = plain$df.residual),
  list(formula = paste("y ~", right), errors = "hc3", fit = plain, V = vcovHC(plain, "HC3"), df = plain$df.residual),
  list(formula = paste("y ~", right), errors = "cluster:firm", fit = plain, V = vcovCL(plain, ~firm, type = "HC1"), df = length(unique(d$firm)) - 1))
for (kind in list(list("logistic", "yes", binomial(), ""), list("probit", "yes", binomial("probit"), ""),
                  list("poisson", "count", poisson(), "+ offset(log(hours))"), list("gamma", "cost", Gamma("log"), ""))) {
  fit <- settled(with_response(kind[[2]], kind[[4]]), kind[[3]])
  robust <- kind[[1]] == "poisson"
  cases <- c(cases, list(list(formula = sprintf("%s(%s ~ %s %s)", kind[[1]], kind[[2]], right, kind[[4]]), errors = if (robust) "hc0",
    fit = fit, V = if (robust) vcovHC(fit, "HC0") else vcov(fit), df = if (kind[[1]] == "gamma") fit$df.residual else Inf)))
}

figures <- function(grid, ...) {
  s <- as.data.frame(summary(grid, infer = TRUE, ...)); k <- which(names(s) == "SE")
  data.frame(estimate = s[[k - 1]], std_error = s$SE, lower = s[[k + 2]], upper = s[[k + 3]], p = s$p.value)
}

# Central differences of predict(), in the column and then in each coefficient.
margins <- function(fit, V) {
  average <- function(b, name, value) { fit$coefficients <- b; mean(predict(fit, replace(d, name, list(value)), type = "response")) }
  effects <- function(b) {
    level <- function(name, to) average(b, name, factor(to, levels(d[[name]]))) - average(b, name, factor(levels(d[[name]])[1], levels(d[[name]])))
    slope <- function(name) (average(b, name, d[[name]] + 1e-3) - average(b, name, d[[name]] - 1e-3)) / 2e-3
    c(alow = level("a", "low"), amid = level("a", "mid"), atop = level("a", "top"), bwet = level("b", "wet"), bwild = level("b", "wild"),
      x = slope("x"), z = slope("z"), on = average(b, "on", 1) - average(b, "on", 0))
  }
  b <- coef(fit); h <- 1e-4 * sqrt(diag(V))
  J <- sapply(seq_along(b), function(j) (effects(replace(b, j, b[j] + h[j])) - effects(replace(b, j, b[j] - h[j]))) / (2 * h[j]))
  data.frame(term = rownames(J), estimate = effects(b), std_error = sqrt(diag(J %*% V %*% t(J))), row.names = NULL)
}

# emmeans' own "mvt" stops at an error of 0.001, so its differences go to mvtnorm with a finer one.
dunnett <- function(differences, df) {
  s <- figures(differences, adjust = "none"); R <- cov2cor(vcov(differences))
  tail <- function(t) 1 - mvtnorm::pmvt(rep(-t, nrow(R)), rep(t, nrow(R)), df = if (is.finite(df)) df else 0, corr = R, abseps = 1e-6, maxpts = 2e5)[1]
  critical <- uniroot(function(t) tail(t) - 0.05, c(2, 3), tol = 1e-5)$root
  data.frame(s[1:2], upper = s$estimate + critical * s$std_error, p_dunnett = sapply(abs(s$estimate / s$std_error), tail))
}

answers <- lapply(cases, function(case) with(case, {
  cells <- emmeans(fit, ~ a | b, vcov. = V, df = df, data = d, offset = if (!is.null(fit$offset)) log(mean(d$hours)))
  # emtrends fails with an offset. Across one unit, a quadratic's difference is its slope.
  slopes <- if (is.null(fit$offset)) emtrends(fit, ~z, "x", at = list(z = c(40, 65.5)), vcov. = V, df = df, data = d, delta.var = 1e-8) else
    contrast(emmeans(fit, ~ x | z, at = list(x = mean(d$x) + c(-0.5, 0.5), z = c(40, 65.5)), vcov. = V, df = df, data = d), list(slope = c(-1, 1)))
  claims <- c("x + 50 * x:z = 0.5", "amid - atop = 0", "(Intercept) + 2 * on = 1")
  joint <- linearHypothesis(fit, claims, vcov. = V, test = "Chisq")$Chisq[2]
  b <- setNames(coef(fit), make.names(names(coef(fit))))
  turn <- deltaMethod(b, "-(x + 40 * x.z) / (2 * I.x.2.)", vcov. = V)
  list(formula = formula, errors = case$errors, tables = list(
    means = figures(cells)[1:4],
    pairs = setNames(figures(pairs(cells))[c(1, 2, 5)], c("estimate", "std_error", "p_tukey")),
    contrasts = figures(contrast(cells, list(one = c(1, -0.5, -0.5, 0), two = c(0, 0, 1, -1)))),
    slopes = figures(slopes),
    turning_points = data.frame(estimate = turn$Estimate, std_error = turn$SE),
    hypothesis = data.frame(c(list(df = 3, p = pf(joint / 3, 3, df, lower.tail = FALSE)), if (is.finite(df)) list(f = joint / 3) else list(chi_sq = joint))),
    marginal_effects = margins(fit, V),
    dunnett = dunnett(contrast(emmeans(fit, ~a, vcov. = V, df = df, data = d), "trt.vs.ctrl", ref = 2), df)))
}))

squares <- Anova(plain)$`Sum Sq`
out <- list(data = as.list(given), cases = answers, partialEtaSquared = head(squares / (squares + tail(squares, 1)), -1))
writeLines(jsonlite::toJSON(out, auto_unbox = TRUE, digits = I(12), null = "null"), "questions.json")
