# Writes mixed.json: simulated rows in unequal groups, and the answers of lmerTest, emmeans and anova. Run from this folder.
suppressMessages({library(lmerTest); library(emmeans)})
emm_options(lmer.df = "satterthwaite")
set.seed(83)
sizes <- c(1, 1, 1, 2, 2, 3, 3, 4, 5, 5, 6, 7, 9, 12, 15, 20)
g <- sample(rep(seq_along(sizes), sizes))
n <- length(g)
d <- data.frame(farm = paste0("f", g), number = 100 + g, x = round(runif(n, 1, 9), 2), year = sample(1990:2020, n, TRUE),
  soil = c("clay", "loam", "sand")[g %% 3 + 1], seed = sample(c("a", "b", "c", "d"), n, TRUE, 5:2), w = sample(4, n, TRUE))
effect <- rnorm(length(sizes), 0, 3)[g]
d$y <- round(30 + 1.2 * d$x + 2 * (d$soil == "loam") + 1.5 * (d$seed == "b") + effect + rnorm(n, 0, 2), 2)
noise <- rnorm(n)
d$flat <- round(5 + noise - 0.8 * ave(noise, g), 3)
d$fine <- round(1000 * effect + 0.01 * d$x + rnorm(n, 0, 0.01), 5)
d$count <- rpois(n, exp(0.5 + 0.15 * d$x + 0.3 * (d$soil == "sand")))
d$farm[c(5, 40)] <- NA
csv <- paste(capture.output(write.csv(d, row.names = FALSE, quote = FALSE, na = "")), collapse = "\n")
d <- read.csv(text = csv, stringsAsFactors = TRUE, na.strings = "")

control <- lmerControl("bobyqa", optCtrl = list(rhoend = 1e-11), check.conv.singular = "ignore", check.scaleX = "ignore")
fit <- function(text, weights = NULL, reml = TRUE)
  do.call(lmer, list(as.formula(text), d, REML = reml, weights = if (length(weights)) d[[weights]], control = control))
columns <- function(table, ...) lapply(list(...), function(name) I(unname(table[, name])))

case <- function(text, weights = NULL, means = NULL) {
  m <- fit(text, weights)
  effects <- as.data.frame(ranef(m))
  effects <- effects[order(as.character(effects$grp)), ]
  c(list(spec = c(list(formula = text), if (length(weights)) list(weights = weights)),
    coefficients = columns(coef(summary(m)), estimate = 1, std_error = 2, df = 3, p = 5),
    variances = columns(as.data.frame(VarCorr(m)), sd = "sdcor"),
    anova = columns(anova(m), df = "NumDF", df_denominator = "DenDF", f = "F value", p = "Pr(>F)"),
    effects = columns(effects, estimate = "condval", std_error = "condsd"),
    aic = AIC(fit(text, weights, FALSE)), fitted = I(unname(fitted(m))), leverages = I(unname(hatvalues(m)))),
    if (length(means)) {
      grid <- suppressMessages(emmeans(m, means))
      list(factor = means, means = columns(as.data.frame(grid), estimate = "emmean", std_error = "SE", lower = "lower.CL"),
        pairs = columns(summary(pairs(grid), infer = TRUE), estimate = "estimate", p_tukey = "p.value", lower = "lower.CL"))
    })
}

# Henderson's equations give the variance of the error of predicting x'b + u.
m <- fit("y ~ x + (1 | farm)")
ratio <- getME(m, "theta")^2
design <- cbind(getME(m, "X"), as.matrix(getME(m, "Z")))
errors <- sigma(m)^2 * solve(crossprod(design) + diag(c(0, 0, rep(1 / ratio, ncol(design) - 2))))
row <- c(1, 4, levels(d$farm) == "f7")
average <- contest1D(m, c(1, 4), confint = TRUE)

# Chow's F and the likelihood ratio from one fit to each level.
each <- function(fitter) lapply(split(d, d$soil), fitter)
line <- function(rows) lm(y ~ poly(x, 2), rows, weights = w)
apart <- sum(sapply(each(line), deviance))
counts <- function(rows) glm(count ~ x, poisson, rows)

jsonlite::write_json(list(csv = csv, cases = list(
    case("y ~ x + (1 | farm)"), case("y ~ x + soil * seed + (1 | farm)", means = "soil"),
    case("y ~ seed + (1 | number)", means = "seed"), case("y ~ soil + (1 | farm)", "w"),
    case("log(y) ~ x * soil + seed + (1 | farm)", "w", "seed"), case("y ~ 0 + x + (1 | farm)"),
    case("y ~ x + factor(round(year/4)) + (1 | farm)"), case("flat ~ x + seed + (1 | farm)", means = "seed")),
  fine = list(within = sigma(lm(fine ~ x + factor(number), d))),
  predictions = list(known = predict(m, data.frame(x = 4, farm = "f7")), knownVariance = drop(row %*% errors %*% row),
    average = average$Estimate, averageLower = average$lower, newVariance = average$`Std. Error`^2 + sigma(m)^2 * (1 + ratio)),
  nested = anova(m, fit("y ~ x + seed + (1 | farm)"))$Chisq[2],
  subset = list(estimate = unname(coef(lm(y ~ x, d, subset = soil %in% c("clay", "sand") & x > 2))),
    mixed = unname(fixef(lmer(y ~ x + (1 | farm), d, subset = seed == "a", control = control))),
    chow = (deviance(line(d)) - apart) / 6 / (apart / (n - 9)),
    ratio = deviance(counts(d)) - sum(sapply(each(counts), deviance)))),
  "mixed.json", auto_unbox = TRUE, digits = I(11), na = "null")
