# A random intercept ----

if (!requireNamespace("lmerTest", quietly = TRUE))
  stop("Models with a random intercept need lme4 and lmerTest. Run install.packages(\"lmerTest\") first.")

# The least-squares fit holds the design, and takes its coefficients from lme4's REML fit, `mixed`.
fit_random_intercept <- function(formula, data, group, contrasts = NULL, weights = NULL) {
  weights <- eval(substitute(weights), data)
  settings <- list(data = data, contrasts = contrasts, weights = weights)
  fit <- do.call(lm, c(list(formula), settings))
  formula[[3]] <- bquote(.(formula[[3]]) + (1 | .(as.name(group))))
  control <- lme4::lmerControl("bobyqa", optCtrl = list(rhoend = 1e-10), check.conv.singular = "ignore")
  fit$by <- function(reml) suppressMessages(do.call(lme4::lmer, c(list(formula, REML = reml, control = control), settings)))
  fit$mixed <- fit$by(reml = TRUE)
  fit$coefficients[] <- lme4::fixef(fit$mixed, add.dropped = TRUE)
  structure(fit, class = c("random_intercept", "lm"))
}

# REML's likelihoods do not compare between models with different terms.
logLik.random_intercept <- function(object, ...) logLik(object$by(reml = FALSE))

summary.random_intercept <- function(object, ...) lme4::VarCorr(object$mixed)

# A row takes its group's effect. A new group has none, and its variance instead.
predict_random_intercept <- function(fit, data) {
  effects <- lme4::ranef(fit$mixed, condVar = FALSE)[[1]]
  group <- data[[fit$fitbench$group]]
  effect <- if (is.null(group)) NA else effects[match(as.character(group), rownames(effects)), 1]
  variance <- sigma(fit$mixed)^2 / row_weights(fit, data) + is.na(effect) * lme4::VarCorr(fit$mixed)[[1]][1]
  back_transform(fit, linear_predictor(fit, data)$m + ifelse(is.na(effect), 0, effect), variance, 0)
}

satterthwaite_table <- function(fit) {
  figures <- coef(summary(lmerTest::as_lmerModLmerTest(fit$mixed)))
  figures <- figures[match(names(coef(fit)), rownames(figures)), , drop = FALSE]
  margin <- qt((1 + confidence) / 2, figures[, "df"]) * figures[, 2]
  data.frame(
    term = names(coef(fit)), estimate = figures[, 1], std_error = figures[, 2], df = figures[, "df"], t = figures[, 4],
    p = figures[, 5], lower = figures[, 1] - margin, upper = figures[, 1] + margin, row.names = NULL
  )
}

random_intercept <- list(
  call = function(formula) bquote(fit_random_intercept(.(formula), data, model$group)),
  predict = predict_random_intercept,
  coefficients = satterthwaite_table,
  measure = "density"
)
