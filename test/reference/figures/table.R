# The descriptives and correlations of the whole table, gap and all.
list(table = answered(list(case("y ~ x")), function(s) {
  numbers <- each(Filter(is.numeric, whole), function(v) c(list(n = sum(!is.na(v)), missing = sum(is.na(v)), mean = mean(v, na.rm = TRUE), sd = sd(v, na.rm = TRUE)),
    setNames(as.list(quantile(v, na.rm = TRUE)), c("min", "q1", "median", "q3", "max"))))
  factors <- each(whole[c("g", "h", "site")], function(v) list(n = length(v), missing = 0, levels = length(unique(v)), share = max(table(v)) / length(v)))
  r <- cor(whole[c("x", "z", "y")], use = "pairwise")
  list(report = list(left_out = list(count = 1)), columnsTable = list(columns = list(n = colSums(!is.na(whole)), mean = numbers$mean, levels = factors$levels)),
    descriptives = list(descriptives = numbers, categories = factors), correlations = list(correlations = list(r1 = r[, 1], r2 = r[, 2], r3 = r[, 3])),
    scatterMatrix = list("scatter-2-1" = list(points.x = whole$x, points.y = whole$z), "scatter-3-1" = list(points.x = d$x, points.y = d$y), "scatter-3-2" = list(points.x = d$z, points.y = d$y)))
}))
