# Writes screening.json: simulated two-level experiments with R's effects, Lenth's figures and tests of curvature.
set.seed(18)
natural <- function(d) transform(d, A = 175 + 25 * A, B = 20 + 10 * B, C = 3 + C, D = ifelse(D < 0, "new", "old"))
lenth <- function(effects) {
  size <- abs(effects)
  pse <- 1.5 * median(size[size < 2.5 * 1.5 * median(size)])
  df <- length(size) / 3
  list(effect = as.list(effects), pse = pse, margin = qt(0.975, df) * pse, p = as.list(2 * pt(-size / pse, df)))
}
respond <- function(d) transform(d, y = round(60 + 7 * A - 4 * D + 3 * A * D + 5 * (A == 0) + rnorm(nrow(d)), 2))
cube <- expand.grid(A = c(-1, 1), B = c(-1, 1), C = c(-1, 1), D = c(-1, 1))

full <- respond(cube)
lost <- full[-6, ]
lost_fit <- lm(y ~ A * B * C * D, lost)
centred <- respond(rbind(cube, data.frame(A = 0, B = 0, C = 0, D = c(-1, 1, -1, 1))))
centred$block <- c(with(cube, ifelse(A * B * C * D > 0, 1, 2)), 1, 1, 2, 2)
tests <- coef(summary(lm(y ~ factor(block) + I(A == 0) + (A + B + C + D)^3, centred)))

jsonlite::write_json(auto_unbox = TRUE, digits = NA, dataframe = "columns", path = "test/reference/screening.json", list(
  full = c(list(data = natural(full)), lenth(2 * coef(lm(y ~ A * B * C * D, full))[-1])),
  lost = c(
    list(data = natural(lost), correlation = max(abs(cov2cor(summary(lost_fit)$cov.unscaled)[-1, -1] - diag(14)))),
    lenth(2 * na.omit(coef(lost_fit))[-1])
  ),
  centred = list(
    data = natural(centred), curvature = unname(tests["I(A == 0)TRUE", ]),
    effect = as.list(2 * tests[-(1:3), 1]), error = as.list(2 * tests[-(1:3), 2]), p = as.list(tests[-(1:3), 4])
  )
))
