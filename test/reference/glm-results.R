# Writes glm-results.json: what the Model tab shows of the rows in glm.json, by glm, MASS, car, emmeans and sandwich.
# Run from this folder.
suppressMessages({library(car); library(emmeans); library(sandwich)})
d <- read.csv(text = jsonlite::fromJSON("glm.json", simplifyVector = FALSE)$csv, stringsAsFactors = TRUE)
FAMILIES <- list(logistic = binomial(), probit = binomial("probit"), poisson = poisson(), gamma = Gamma("log"))

case <- function(kind, formula, weights = NULL, errors = NULL) {
  m <- NULL
  for (i in 1:20) {
    common <- list(as.formula(formula), data = d, weights = if (!is.null(weights)) d[[weights]], control = glm.control(1e-12, 200), etastart = m$linear.predictors)
    m <- suppressWarnings(if (kind == "negbin") do.call(MASS::glm.nb, c(common, list(init.theta = if (is.null(m)) 1 else m$theta)))
      else do.call(glm, c(common, list(family = FAMILIES[[kind]]))))
  }
  V <- if (is.null(errors)) vcov(m) else vcovHC(m, toupper(errors))
  df <- if (kind == "gamma") m$df.residual else Inf
  phi <- summary(m)$dispersion; y <- m$y; mu <- fitted(m); b <- coef(m); se <- sqrt(diag(V)); half <- qt(0.975, df) * se
  gain <- (m$null.deviance - m$deviance) / phi
  # The exposure is held at its mean, as any other number is.
  offset <- if (is.null(m$offset)) 0 else m$offset
  grid <- emmeans(m, "a", vcov. = V, data = d, df = df, offset = log(mean(exp(offset))))
  means <- summary(grid, type = "response"); pairs <- summary(pairs(grid), infer = TRUE)
  slopes <- function(values) if (kind != "probit") c(NA, exp(values[-1]))
  terms <- suppressWarnings(Anova(m)); wald <- Anova(m, vcov. = V, test.statistic = "Wald")

  # Rao's test of adding the square of the linear predictor.
  X <- model.matrix(m); working <- residuals(m, "working")
  left <- lm.wfit(X, (m$linear.predictors - offset)^2, m$weights)$residuals
  ratio <- sum(residuals(m, "pearson")^2) / m$df.residual
  isFixed <- kind == "poisson" || !is.null(weights)
  link <- sum(m$weights * left * working)^2 / sum(m$weights * left^2) / if (isFixed) max(1, ratio) else phi
  zero <- switch(kind, poisson = dpois(0, mu), negbin = dnbinom(0, m$theta, mu = mu))
  tests <- c(link, if (kind == "poisson") sum((y - mu)^2 - y) / sqrt(2 * sum(mu^2)), if (!is.null(weights)) ratio * m$df.residual,
    if (!is.null(zero)) (sum(y == 0) - sum(zero) - 0.5) / sqrt(sum(zero * (1 - zero))))
  # rstudent() estimates a dispersion for the negative binomial, whose own is 1.
  studentized <- rstudent(m) * if (kind == "negbin") influence(m)$sigma else 1
  tables <- list(
    summary = list(n = nrow(d), rank = m$rank, df_residual = m$df.residual, deviance = m$deviance, null_deviance = m$null.deviance,
      deviance_explained = 1 - m$deviance / m$null.deviance, chi_sq = gain, p = pchisq(gain, m$rank - 1, lower.tail = FALSE), aic = AIC(m), bic = BIC(m),
      theta = m$theta, dispersion = if (kind == "gamma") phi,
      p_robust = if (!is.null(errors)) pf(drop(b[-1] %*% solve(V[-1, -1], b[-1])) / (m$rank - 1), m$rank - 1, df, lower.tail = FALSE)),
    coefficients = list(estimate = b, std_error = se, t = b / se, p = 2 * pt(-abs(b / se), df), lower = b - half, upper = b + half,
      ratio = slopes(b), ratio_lower = slopes(b - half), ratio_upper = slopes(b + half)),
    anova = list(df = terms$Df, chi_sq = terms$`LR Chisq`, p = terms$`Pr(>Chisq)`, chi_sq_robust = if (!is.null(errors)) wald$Chisq),
    means = list(estimate = summary(grid)$emmean, std_error = summary(grid)$SE, response = means[[2]], response_lower = means[[5]], response_upper = means[[6]]),
    pairs = c(list(estimate = pairs$estimate, std_error = pairs$SE, p_tukey = pairs$p.value),
      if (kind != "probit") list(ratio = exp(pairs$estimate), ratio_lower = exp(pairs[[5]]), ratio_upper = exp(pairs[[6]]))),
    vif = list(gvif = suppressMessages(vif(m))[, 1]),
    tests = list(statistic = tests),
    observations = lapply(list(observed = y, fitted = mu, residual = residuals(m), studentized = studentized, leverage = hatvalues(m), cooks_d = cooks.distance(m)), head, 10))
  list(spec = Filter(length, list(formula = sprintf("%s(%s)", kind, formula), weights = weights, standardErrors = errors)),
    tables = lapply(tables, function(table) lapply(Filter(length, table), function(column) I(unname(column)))))
}

jsonlite::write_json(list(
  case("logistic", "answer ~ x * a"), case("logistic", "flag ~ x + a + site", errors = "hc3"), case("probit", "flag ~ x + a"),
  case("logistic", "share ~ x + a", "trials"), case("poisson", "count ~ x + a + offset(log(hours))"),
  case("poisson", "wide ~ x + a + offset(log(hours))", errors = "hc0"), case("negbin", "wide ~ x + a + offset(log(hours))"),
  case("gamma", "cost ~ log(x) + a"), case("gamma", "cost ~ x + a", errors = "hc1")
), "glm-results.json", auto_unbox = TRUE, digits = 12, na = "null")
