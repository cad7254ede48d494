# The charts of small models, and the analysis of variance.
curve <- function(s, m, rows, along) {
  X <- model.matrix(delete.response(terms(m)), rows, xlev = m$xlevels); z <- predict(m, rows)
  reach <- qt((1 + s$confidence) / 2, m$df.residual) * sqrt(rowSums(X %*% covariance(s, m) * X))
  has_mean <- length(all.vars(formula(m))) == 2 && corrects(s, m)
  c(list(line.x = rep(rows[[along]], 1 + has_mean), band.x = rows[[along]], line.y = c(inverse(m)(z), if (has_mean) predicted(s, m, rows))), ends(inverse(m)(z - reach), inverse(m)(z + reach), BAND))
}
by_level <- function(s, m) each(split(d, d$g), function(part) c(curve(s, m, grid(x = across(part$x, 120), g = part$g[1]), "x"), list(points.x = part$x, points.y = part$y)))
by_number <- function(s, m, along, by) c(list(points.x = d[[along]], points.y = d$y),
  each(across(d[[by]], 3), function(at) curve(s, m, do.call(grid, setNames(list(across(d[[along]], 120), at), c(along, by))), along)))
cells <- function(s, m, ...) list(line.y = predicted(s, m, grid(...)))
levels_g <- c("a", "b", "c"); levels_h <- c("no", "yes")

charts <- function(s) {
  m <- fit(s)
  switch(deparse(formula(m)[[3]]),
    "log(x)" = list(fitting = list(curve = c(curve(s, m, grid(x = across(d$x, 120)), "x"), list(points.x = d$x, points.y = d$y)))),
    "x * g" = list(fitting = list(curve = by_level(s, m)), interactions = list(curve = by_level(s, m), interaction = cells(s, m, g = levels_g, x = across(d$x, 3)))),
    "x * z" = list(fitting = list(curve = by_number(s, m, "x", "z")), interactions = list(curve = joined(list(by_number(s, m, "x", "z"), by_number(s, m, "z", "x"))))),
    "g" = list(fitting = list(boxes = joined(list(boxes(d$y, d$g), setNames(rep(cells(s, m, g = levels_g), 2), BARS))))),
    "g * h" = list(fitting = list(interaction = joined(list(c(cells(s, m, g = levels_g, h = levels_h), list(points.y = d$y[order(d$h)])), c(cells(s, m, h = levels_h, g = levels_g), list(points.y = d$y[order(d$g)]))))),
      equation = list(level_values = list(fitted = predict(m, grid(g = levels_g, h = levels_h)))),
      design = list(cells = list(rows_1 = table(d$g, d$h)[, 1], rows_2 = table(d$g, d$h)[, 2]))))
}

variance <- function(s) {
  m <- fit(s); w <- weights(m); z <- model.response(model.frame(m))
  summed <- update(m, contrasts = list(g = "contr.sum"))
  table_of <- function(a, robust = NULL) {
    a <- a[rownames(a) != "(Intercept)", ]; robust <- robust[rownames(robust) != "(Intercept)", ]
    list(anova = c(list(df = c(a$Df, n - 1), sum_sq = c(a$`Sum Sq`, sum(w * (z - weighted.mean(z, w))^2)), mean_sq = a$`Sum Sq` / a$Df, f = a$`F value`, p = a$`Pr(>F)`),
      if (!is.null(robust)) list(f_robust = robust$F, p_robust = robust$`Pr(>F)`)))
  }
  typed <- function(m, type) table_of(Anova(m, type = type), if (!is.na(s$errors)) suppressMessages(Anova(m, type = type, vcov. = covariance(s, m))))
  lack <- anova(m, fit(s, paste(response(m), "~ factor(dose):g")))
  df <- c(lack$Df[2], lack$Res.Df[2]); squares <- c(lack$`Sum of Sq`[2], lack$RSS[2])
  list(anova1 = table_of(anova(m)), anova2 = typed(m, 2), anova3 = typed(summed, 3),
    lackOfFit = list(lack_of_fit = list(df = df, sum_sq = squares, mean_sq = squares / df, f = lack$F, p = lack$`Pr(>F)`)))
}

list(curves = answered(list(case("y ~ log(x)"), case("log(y) ~ log(x)"), case("I(1/y) ~ log(x)", TRUE, "naive", 0.9), case("y ~ x * g", TRUE), case("log(y) ~ x * g", confidence = 0.9, errors = "hc1"),
    case("sqrt(y) ~ x * z", TRUE, errors = "hc2"), case("log(y) ~ g", method = "smearing"), case("log(y) ~ g * h", TRUE)), charts),
  variance = answered(list(case("y ~ dose * g"), case("log(y) ~ dose * g", TRUE, errors = "hc3")), variance))
