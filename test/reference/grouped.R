# Writes grouped.json: an unbalanced panel, and the answers of lm with factors, sandwich and fixest. Run from this folder.
set.seed(83)
n <- 220
d <- data.frame(worker = c(sample(30, n - 2, TRUE, 1 + 1:30 %% 4), 31, 32), year = sample(2001:2007, n, TRUE))
# Workers 1 to 15 and the others never share a firm. A region is a set of firms, and age is year less birth.
d$firm <- paste0("f", ifelse(runif(n) < 0.6, d$worker %% 4, sample(0:3, n, TRUE)) + 4 * (d$worker > 15))
d$region <- ifelse(d$firm %in% c("f0", "f1", "f5"), "north", "south")
d$birth <- 1960 + d$worker %% 6
d$age <- d$year - d$birth
d$x <- round(rnorm(n) + sin(d$worker), 3)
d$g <- sample(c("a", "b", "c"), n, TRUE)
d$site <- sample(c("p", "q", "r", "s", "t", "u", "v"), n, TRUE)
d$w <- round(runif(n, 0.2, 5), 2)
d$y <- round(exp(2 + 0.3 * d$x + 0.4 * cos(d$worker) + 0.2 * (d$g == "b") + 0.03 * d$age + rnorm(n, 0, 0.3)), 3)
d$flag <- as.numeric(d$y * runif(n) > 14)
d$x[c(7, 90)] <- NA
csv <- paste(capture.output(write.csv(d, row.names = FALSE, quote = FALSE, na = "")), collapse = "\n")
d <- na.omit(read.csv(text = csv))

clustered <- function(m, by, absorbed = NULL) {
  count <- min(sapply(d[by], function(g) length(unique(g))))
  nested <- Filter(function(a) any(sapply(d[by], function(g) nrow(unique(cbind(d[a], g))) == nrow(unique(d[a])))), absorbed)
  size <- m$rank - sum(vapply(d[nested], function(g) length(unique(g)) - 1, 0))
  sandwich::vcovCL(m, d[by], type = "HC0", cadjust = FALSE) * count / (count - 1) * if (inherits(m, "glm")) 1 else (nobs(m) - 1) / (nobs(m) - size)
}
errors_of <- function(variance, terms) I(suppressWarnings(unname(sqrt(diag(variance))[terms])))
CLUSTERINGS <- list("worker", "site", c("worker", "year"), c("firm", "site"))

panel <- function(terms, absorbed = NULL, weights = NULL) {
  plain <- as.formula(terms)
  m <- lm(reformulate(c(sprintf("factor(%s)", absorbed), labels(terms(plain))), plain[[2]]), d, weights = if (!is.null(weights)) d[[weights]])
  shown <- if (length(absorbed)) names(coef(m))[m$assign > length(absorbed)] else names(coef(m))
  groups <- lm(reformulate(c("1", sprintf("factor(%s)", absorbed)), plain[[2]]), d, weights = m$weights)
  first <- function(values) I(unname(head(values, 12)))
  w <- if (is.null(weights)) 1 else d[[weights]]
  bounds <- suppressWarnings(predict(m, d, interval = "prediction", weights = w))
  back <- if (is.call(plain[[2]])) exp else identity
  list(spec = c(list(formula = paste(c(terms, if (length(absorbed)) paste(absorbed, collapse = " + ")), collapse = " | ")), weights = weights),
    estimates = I(unname(coef(m)[shown])), errors = errors_of(vcov(m), shown), hc1 = errors_of(sandwich::vcovHC(m, "HC1"), shown),
    summary = list(df_residual = m$df.residual, r2 = summary(m)$r.squared, adj_r2 = summary(m)$adj.r.squared, sigma = sigma(m), aic = AIC(m)),
    within = 1 - deviance(m) / deviance(groups), leverages = I(unname(hatvalues(m))), cooks = first(cooks.distance(m)), upper = first(back(bounds[, 3])),
    predicted = first(back(fitted(m) + if (is.call(plain[[2]])) sigma(m)^2 / w / 2 else 0)),
    clustered = lapply(CLUSTERINGS, function(by) list(columns = I(by), errors = errors_of(clustered(m, by, absorbed), shown))))
}

generalized <- function(kind, terms, family) {
  m <- NULL
  for (i in 1:10) m <- glm(as.formula(terms), family, d, start = coef(m), control = glm.control(1e-13))
  list(spec = list(formula = sprintf("%s(%s)", kind, terms)),
    clustered = lapply(CLUSTERINGS, function(by) list(columns = I(by), errors = errors_of(clustered(m, by), names(coef(m))))))
}

m <- lm(y ~ factor(worker) + x * g, d)
tested <- c("x:gb", "x:gc")
wald <- drop(coef(m)[tested] %*% solve(clustered(m, "worker", "worker")[tested, tested], coef(m)[tested])) / 2
peer <- fixest::coeftable(fixest::feols(y ~ x + g | worker + year, d, ~worker, weights = ~w, fixef.rm = "none", fixef.tol = 1e-11))
jsonlite::write_json(list(csv = csv,
  panels = list(panel("y ~ x + site"), panel("y ~ x * g", NULL, "w"), panel("y ~ x * g", "worker"), panel("log(y) ~ poly(x, 2) + site", c("year", "worker"), "w"),
    panel("y ~ x", c("worker", "firm")), panel("y ~ x + birth + age + year", "worker"), panel("y ~ x + age", c("worker", "year")),
    panel("y ~ x", c("region", "worker", "firm", "year"), "w"), panel("y ~ x", c("age", "year", "birth"))),
  generalized = list(generalized("logistic", "flag ~ x + g", binomial()), generalized("gamma", "y ~ x + site", Gamma("log"))),
  anova = list(squares = anova(m)$`Sum Sq`, f = anova(m)$`F value`[2:4], robust = wald, p = pf(wald, 2, length(unique(d$worker)) - 1, lower.tail = FALSE)),
  fixest = list(errors = unname(peer[, 2]), p = unname(peer[, 4]))),
  "grouped.json", auto_unbox = TRUE, digits = I(12), na = "null")
