# Writes glm.json: simulated rows, and the answers of glm, MASS, car, sandwich and emmeans. Run from this folder.
suppressMessages({library(car); library(emmeans); library(sandwich)})
set.seed(47)
n <- 90
d <- data.frame(x = round(runif(n, 1, 9), 2), year = sample(1990:2020, n, TRUE), hours = round(runif(n, 1, 20), 1),
  a = sample(c("ash", "birch", "cedar"), n, TRUE, c(4, 3, 3)), site = paste0("s", seq_len(n) %% 6 + 1),
  trials = sample(3:30, n, TRUE), w = sample(3, n, TRUE))
eta <- 0.3 * (d$x - 5) + 0.6 * (d$a == "birch")
d$flag <- rbinom(n, 1, plogis(eta))
d$answer <- c("no", "yes")[d$flag + 1]
d$share <- rbinom(n, d$trials, plogis(eta)) / d$trials
d$count <- rpois(n, d$hours * exp(eta - 1.5))
d$wide <- rnbinom(n, 1.7, mu = d$hours * exp(eta - 1))
d$cost <- round(rgamma(n, 2.5, 2.5 / exp(eta + 3)), 3)
d$sure <- ifelse(d$a == "cedar", 1, d$flag)
d$none <- ifelse(d$a == "cedar", 0, d$wide)
csv <- paste(capture.output(write.csv(d, row.names = FALSE, quote = FALSE)), collapse = "\n")
d <- read.csv(text = csv, stringsAsFactors = TRUE)

FAMILIES <- list(logistic = binomial(), probit = binomial("probit"), poisson = poisson(), gamma = Gamma("log"))
# R stops when the deviance settles, and takes its errors from the step before, so each fit is restarted.
fit <- function(kind, formula, data = d, weights = NULL) {
  m <- NULL
  for (i in 1:20) {
    common <- list(as.formula(formula), data = data, weights = if (!is.null(weights)) data[[weights]], control = glm.control(1e-10, 200),
      etastart = m$linear.predictors)
    m <- suppressWarnings(if (kind == "negbin") do.call(MASS::glm.nb, c(common, list(init.theta = if (is.null(m)) 1 else m$theta)))
      else do.call(glm, c(common, list(family = FAMILIES[[kind]]))))
  }
  m
}
spec <- function(kind, formula, weights = NULL) Filter(length, list(formula = sprintf("%s(%s)", kind, formula), weights = weights))
padded <- function(m, values) I(unname(values[names(coef(m))]))
first <- function(values) I(unname(head(values, 12)))

# Each row's chances of a lower y, and of one no higher.
ranks <- function(kind, m) {
  y <- m$y; mu <- fitted(m); w <- m$prior.weights; shape <- w / summary(m)$dispersion
  at <- function(less) switch(kind, poisson = ppois(y - less, mu), negbin = pnbinom(y - less, m$theta, mu = mu),
    gamma = pgamma(y, shape, shape / mu), pbinom(round(y * w) - less, w, mu))
  list(below = I(unname(at(1))), upTo = I(unname(at(0))))
}
case <- function(kind, formula, weights = NULL) {
  m <- fit(kind, formula, d, weights); table <- coef(summary(m)); link <- predict(m, se.fit = TRUE)
  half <- qt(0.975, if (kind == "gamma") m$df.residual else Inf) * link$se.fit
  m$control$epsilon <- 1e-14
  tests <- if (!anyNA(coef(m))) suppressWarnings(Anova(m))
  c(list(spec = spec(kind, formula, weights), estimates = I(unname(coef(m))), errors = padded(m, table[, 2]), p = padded(m, table[, 4]),
    robust = lapply(c(hc0 = "HC0", hc1 = "HC1", hc2 = "HC2", hc3 = "HC3"), function(type) padded(m, sqrt(diag(vcovHC(m, type))))),
    deviance = m$deviance, nullDeviance = m$null.deviance, aic = AIC(m), dispersion = summary(m)$dispersion, theta = c(m$theta, NA)[1],
    predicted = first(fitted(m)), lower = first(family(m)$linkinv(link$fit - half)), leverages = first(hatvalues(m)),
    pearson = first(resid(m, "pearson")), residuals = first(resid(m)), cook = first(cooks.distance(m)), ranks = ranks(kind, m)),
    if (!is.null(tests)) list(terms = list(df = I(tests$Df), chiSquared = I(tests$`LR Chisq`), p = I(tests$`Pr(>Chisq)`))))
}
cases <- list(case("logistic", "flag ~ x * a"), case("logistic", "answer ~ x + site", "w"), case("logistic", "cost > 20 ~ 0 + a + poly(x, 2)"),
  case("logistic", "share ~ x * site + offset(log(hours)/10)", "trials"), case("probit", "flag ~ x + a + year"), case("probit", "share ~ x + a", "trials"),
  case("poisson", "count ~ x * a + offset(log(hours))"), case("poisson", "count ~ 0 + x + log(hours)", "w"), case("poisson", "count ~ x + I(2 * x - 1) + site"),
  case("negbin", "wide ~ x + a + offset(log(hours))"), case("negbin", "wide ~ x * a", "w"), case("gamma", "cost ~ x * a"), case("gamma", "cost ~ log(x) + site", "w"))

nested <- function(kind, small, large) {
  a <- fit(kind, small); b <- fit(kind, large)
  chi <- if (kind == "negbin") b$twologlik - a$twologlik else (a$deviance - b$deviance) / summary(b)$dispersion
  list(reduced = spec(kind, small), full = spec(kind, large), df = b$rank - a$rank, chiSquared = chi, p = pchisq(chi, b$rank - a$rank, lower.tail = FALSE))
}
left_out <- function(kind, formula) list(spec = spec(kind, formula),
  predicted = first(sapply(1:12, function(i) predict(fit(kind, formula, d[-i, ]), d[i, ], type = "response"))))
# With an exposure: the rate's model, at the mean of the hours.
means <- function(m, spec) {
  grid <- emmeans(m, "a", data = d, offset = log(mean(d$hours))); table <- summary(grid); pairs <- summary(pairs(grid), infer = TRUE)
  list(spec = spec, means = I(table$emmean), errors = I(table$SE), differences = I(pairs$estimate), p = I(pairs$p.value), lower = I(pairs[[5]]))
}
line <- lm(log(cost) ~ x + a + offset(log(hours)), d)
# A separated level's rows are fitted perfectly, so the other coefficients are those of the other rows.
limit <- function(kind, formula) {
  m <- fit(kind, formula, droplevels(d[d$a != "cedar", ]))
  list(spec = spec(kind, formula), estimates = I(c(unname(coef(m)), NA)), errors = I(c(unname(sqrt(diag(vcov(m)))), NA)), deviance = m$deviance, aic = AIC(m) + 2,
    chiSquared = Anova(m)["x", "LR Chisq"])
}
jsonlite::write_json(list(csv = csv, cases = cases,
  nested = list(nested("logistic", "flag ~ x", "flag ~ poly(x, 2) + a"), nested("gamma", "cost ~ x", "cost ~ x * a"), nested("negbin", "wide ~ x", "wide ~ x + a")),
  leftOut = list(left_out("probit", "flag ~ scale(x) + a"), left_out("negbin", "wide ~ x + offset(log(hours))")),
  means = list(means(fit("poisson", "count ~ x + a + offset(log(hours))"), spec("poisson", "count ~ x + a + offset(log(hours))")),
    means(line, spec("lm", "log(cost) ~ x + a + offset(log(hours))"))),
  line = list(estimates = I(unname(coef(line))), aic = AIC(line), lower = first(exp(predict(line, d, interval = "prediction")[, 2])),
    leftOut = first(exp(log(d$cost) - rstandard(line, type = "predictive")))),
  limits = list(limit("logistic", "sure ~ x + a"), limit("probit", "sure ~ x + a"), limit("poisson", "none ~ x + a"), limit("negbin", "none ~ x + a"))),
  "glm.json", auto_unbox = TRUE, digits = I(13), na = "null")
