# Rscript test/reference/journal.R > test/reference/journal.json
set.seed(17)
n <- 60
d <- data.frame(x = round(runif(n, 1, 9), 2), z = round(rnorm(n), 2), g = rep(c("a", "b", "c"), 20), firm = paste0("f", rep(1:6, each = 10)))
d$y <- round(3 + d$x + 0.5 * d$z + (d$g == "b") + rep(rnorm(6), each = 10) + rnorm(n, sd = 1.5), 2)
d$won <- rbinom(n, 1, plogis(0.4 * d$x - 2))
d$z[c(4, 25, 41)] <- NA

term <- function(m, name, limits = confint(m)) {
  row <- coef(summary(m))[name, ]
  list(estimate = row[[1]], std_error = row[[2]], p = row[[4]], lower = limits[name, 1], upper = limits[name, 2])
}
line <- function(m) list(x = term(m, "x"), n = nobs(m), r2 = summary(m)$r.squared, adjusted = summary(m)$adj.r.squared)
wide <- lm(y ~ x + z + g, d)
logit <- glm(won ~ x, binomial, d, control = list(epsilon = 1e-14))
absorbed <- lm(y ~ x + firm, d)
cat(jsonlite::toJSON(list(
  csv = paste(capture.output(write.csv(d, row.names = FALSE, quote = FALSE, na = "")), collapse = "\n"),
  plain = line(lm(y ~ x, d)), wide = c(line(wide), list(z = term(wide, "z"))),
  absorbed = c(line(absorbed), within = 1 - deviance(absorbed) / deviance(lm(y ~ firm, d))),
  logit = list(x = term(logit, "x", confint.default(logit)), explained = 1 - deviance(logit) / logit$null.deviance, aic = AIC(logit))
), digits = NA, auto_unbox = TRUE))
