# Filled gaps and lumped levels, prepared by hand from each set of fitting rows. Run from this folder: Rscript stand-ins.R
library(splines)
set.seed(23)
n <- 90
d <- data.frame(
  x = round(runif(n, 1, 10), 2), z = round(runif(n, 1, 5), 2), whole = round(rnorm(n), 2),
  g = sample(c(rep(c("a", "Other", "Missing"), c(24, 30, 18)), rep(c("r", "s", "t"), c(5, 3, 1)), rep(NA, 9))),
  h = sample(rep(c("hi", "lo"), c(40, 50))), k = sample(c(rep(1:3, c(30, 26, 24)), 7, 7, 9, rep(NA, 7))),
  firm = paste0("f", rep(1:6, 15)), fold = rep(1:5, each = 18)
)
d$y <- round(exp(1 + 0.1 * d$x + 0.3 * is.na(d$g) + 0.2 * (d$h == "hi") + rep(rnorm(6, 0, 0.3), 15) + rnorm(n, 0, 0.2)), 3)
d$count <- rpois(n, d$y)
d$x[sample(n, 14)] <- NA
d$z[3] <- NA # so one fold is fitted without a gap
new <- data.frame(
  x = c(NA, 4, 5, 6), z = c(2, NA, 3, 3), whole = c(0, 0, NA, 1), g = c("a", NA, "unseen", "s"),
  h = c("hi", "hi", NA, "unseen"), k = c(1, NA, 12, 9), firm = "f2"
)

prepared <- function(rows, training) {
  for (name in c("x", "z", "whole")) {
    rows[[paste0(name, "_gap")]] <- as.numeric(is.na(rows[[name]]) & anyNA(training[[name]]))
    rows[[name]][is.na(rows[[name]])] <- mean(training[[name]], na.rm = TRUE)
  }
  for (name in c("g", "h", "k")) {
    counts <- table(training[[name]])
    kept <- intersect(c("a", "Missing", "Other", "r", "s", "t", "hi", "lo", 1:9), names(counts)[counts >= 5])
    commonest <- names(which.max(counts))
    level <- ifelse(rows[[name]] %in% kept, rows[[name]], if (any(counts < 5)) "rare" else commonest)
    level[is.na(rows[[name]])] <- if (anyNA(training[[name]])) "gap" else commonest
    rows[[name]] <- factor(level, c(kept, if (any(counts < 5)) "rare", if (anyNA(training[[name]])) "gap"))
  }
  rows
}

case <- function(formula, own, fit = function(f, data) lm(f, data), estimates = coef, jackknife = FALSE) {
  trained <- function(training) fit(own, prepared(training, training))
  predicted <- function(training, rows) {
    unname(suppressWarnings(predict(trained(training), prepared(rows, training), type = "response")))
  }
  list(
    formula = formula, estimates = unname(na.omit(estimates(trained(d)))), new = predicted(d, new),
    folds = unlist(lapply(1:5, function(k) predicted(d[d$fold != k, ], d[d$fold == k, ]))),
    jackknife = if (jackknife) sapply(1:n, function(i) predicted(d[-i, ], d[i, ])) else list()
  )
}
main <- "fill(x) + is.na(x) + fill(z) + is.na(z) + lump(fill(g))"
own <- y ~ x + x_gap + z + z_gap + g
cases <- list(
  case(paste("y ~", main), own, jackknife = TRUE),
  case("y ~ fill(whole) + is.na(whole) + lump(fill(h))", y ~ whole + whole_gap + h, jackknife = TRUE),
  case("y ~ log(fill(x)) * lump(fill(h)) + is.na(x)", y ~ log(x) * h + x_gap, jackknife = TRUE),
  case("y ~ ns(fill(x), 3) + is.na(x) + factor(lump(fill(k)))", y ~ ns(x, 3) + x_gap + k),
  case("y ~ I(scale(fill(x))^2) + fill(lump(g))", y ~ I(u^2) + g, function(f, data) {
    centre <- mean(data$x)
    unit <- sd(data$x)
    lm(y ~ I(((x - centre) / unit)^2) + g, data)
  }),
  case(paste("y ~", main, "| firm"), update(own, ~ . + firm), estimates = function(fit) numeric()),
  case(paste0("poisson(count ~ ", main, ")"), update(own, count ~ .), function(f, data) glm(f, poisson, data, epsilon = 1e-13)),
  case("robust(y ~ fill(x) + is.na(x) + lump(fill(g)))", y ~ x + x_gap + g, function(f, data) MASS::rlm(f, data, acc = 1e-13, maxit = 500)),
  case(paste("y ~", main, "+ (1 | firm)"), update(own, ~ . + (1 | firm)), estimates = lme4::fixef, function(f, data) {
    suppressMessages(lme4::lmer(f, data, control = lme4::lmerControl("bobyqa", optCtrl = list(rhoend = 1e-12))))
  })
)
jsonlite::write_json(list(data = d, new = new, cases = cases), "stand-ins.json",
  dataframe = "columns", digits = I(12), na = "null", auto_unbox = TRUE)
