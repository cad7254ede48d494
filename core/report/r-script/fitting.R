# Reading the data ----

# Files are looked for beside this script, and then in the working directory.
beside_script <- function(file) {
  sourced <- unlist(lapply(sys.frames(), function(frame) frame$ofile))
  run <- gsub("~+~", " ", sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE)), fixed = TRUE)
  paths <- file.path(dirname(as.character(c(sourced, run))), file)
  c(paths[file.exists(paths)], file)[1]
}

# For a factor whose file holds 1, 2, ... in place of levels that a CSV file would not keep as they are.
numbered <- function(...) structure(c(...), numbered = TRUE)

# `columns` gives the levels of each factor in order, and NULL for numbers. Dates are days since 1970.
read_data <- function(file, columns) {
  cells <- read.csv(beside_script(file), colClasses = "character", na.strings = "", encoding = "UTF-8")
  values <- Map(function(levels, text) {
    if (is.null(levels)) return(as.numeric(text))
    factor(if (is.null(attr(levels, "numbered"))) text else levels[as.integer(text)], levels)
  }, columns, cells[-1])
  structure(values, class = "data.frame", row.names = as.integer(cells[[1]]))
}

# Fitting ----

# The name that a model frame gives a column or a call.
variable_name <- function(x) paste(deparse(x, width.cutoff = 500, backtick = !is.symbol(x)), collapse = " ")
variable_names <- function(texts) vapply(lapply(texts, str2lang), variable_name, "")

# The response is a straight-line function of (slope * y + shift)^power, or of its logarithm for power 0.
# For a yes or no, `event` is the level that counts as 1.
model <- function(name, formula, y = formula[[2]], power = 1, slope = 1, shift = 0, weights = NULL,
                  reference = list(), effect_coded = NULL, errors = "ordinary", clusters = NULL,
                  time = NULL, lag = NULL, group = NULL, subset = NULL,
                  event = NULL, absorbed = NULL, kind = least_squares) {
  # An absorbed factor is an ordinary one that comes first, and whose coefficients are not listed.
  for (column in rev(absorbed)) formula[[3]] <- bquote(as.factor(.(as.name(column))) + (.(formula[[3]])))
  names(reference) <- variable_names(names(reference))
  effect_coded <- variable_names(effect_coded)
  as.list(environment())
}

library(splines)

# A line that is flat up to the knot, which may be a date.
hinge <- function(x, knot) pmax(x - if (is.character(knot)) as.numeric(as.Date(knot)) else knot, 0)

observed <- function(model, data) as.numeric(eval(model$y, data))

# The rows of the model's subset on which the response, every term, the weight and the group are defined.
usable <- function(model, data) {
  same <- function(x, ...) x
  plain <- list2env(list(center = same, scale = same, coded = same, poly = same, ns = same, lump = same, fill = filler()))
  values <- suppressWarnings(eval(attr(terms(model$formula), "variables"), data, plain))
  if (!is.null(model$weights)) values <- c(values, list(1 / data[[model$weights]]))
  values <- c(values, data[model$group])
  if (!is.null(model$subset)) values <- c(values, list(ifelse(eval(model$subset, data), 1, NA)))
  Reduce(`&`, lapply(values, function(value) if (is.numeric(value)) is.finite(value) else !is.na(value)))
}

# (x - centre) / unit, with both learned from the fitting rows and reused for every prediction, unless a low and a high are given.
learner <- function(learn) {
  learned <- list()
  function(x, low, high) {
    if (!missing(low)) return((x - (low + high) / 2) / ((high - low) / 2))
    key <- paste(deparse(substitute(x)), collapse = "")
    if (is.null(learned[[key]])) learned[[key]] <<- learn(x)
    (x - learned[[key]][1]) / learned[[key]][2]
  }
}

# The level that is added for gaps or rare levels, in more brackets if a real one is spelt so.
added_level <- function(name, taken) {
  name <- paste0("(", name, ")")
  if (name %in% taken) added_level(name, taken) else name
}

# fill() and lump() learn from the fitting rows. Where those have no gap or no rare level, the commonest level stands in.
filler <- function() {
  learned <- list()
  function(x, value) {
    if (!missing(value)) return(replace(x, is.na(x), value))
    key <- variable_name(substitute(x))
    if (is.null(learned[[key]])) learned[[key]] <<- if (is.numeric(x)) mean(x, na.rm = TRUE) else stand_ins(x, TRUE, 0)
    if (is.numeric(x)) replace(x, is.na(x), learned[[key]]) else learned[[key]](x)
  }
}
stand_ins <- function(x, fills, least) {
  counts <- table(factor(x))
  kept <- names(counts)[counts >= least]
  other <- if (any(counts < least)) added_level("Other", names(counts))
  gap <- if (fills && anyNA(x)) added_level("Missing", names(counts))
  commonest <- if (length(kept)) names(which.max(counts)) else other
  function(x) {
    x <- as.character(x)
    if (least > 0) x[!is.na(x) & !x %in% c(kept, gap)] <- c(other, commonest)[1]
    if (fills) x[is.na(x)] <- c(gap, commonest)[1]
    base::factor(x, c(kept, other, gap))
  }
}

# A factor is made, filled and lumped in one step, in whichever order its calls are written.
pooler <- function(reference_first) {
  learned <- list()
  fill <- filler()
  function(x, ...) {
    call <- sys.call()
    key <- variable_name(call)
    inner <- call
    asked <- list()
    while (is.call(inner) && variable_name(inner[[1]]) %in% c("factor", "fill", "lump")) {
      if (identical(inner[[1]], quote(fill)) && length(inner) > 2) break
      asked[[variable_name(inner[[1]])]] <- if (length(inner) > 2) eval(inner[[3]]) else 5
      inner <- inner[[2]]
    }
    if (!length(asked)) return(fill(x, ...))
    x <- eval(inner, parent.frame())
    if (is.numeric(x) && identical(names(asked), "fill")) return(eval(call, list(fill = fill), parent.frame()))
    if (identical(names(asked), "factor")) return(reference_first(x, key))
    if (is.null(learned[[key]])) learned[[key]] <<- stand_ins(x, !is.null(asked$fill), c(asked$lump, 0)[1])
    reference_first(learned[[key]](x), key)
  }
}

# A filled number without a gap has nothing to teach its indicator, whose terms are then left out.
without_idle_indicators <- function(formula, data) {
  members <- attr(terms(formula), "factors")
  for (name in grep("^is\\.na\\(", rownames(members), value = TRUE)) {
    is_filled <- any(grepl(sub("is.na", "fill", name, fixed = TRUE), rownames(members), fixed = TRUE))
    if (!is_filled || any(eval(str2lang(name), data))) next
    for (term in colnames(members)[members[name, ] > 0]) formula[[3]] <- call("-", formula[[3]], str2lang(term))
  }
  formula
}

# Indicators omit the reference level. Effect coding omits the last level, which is -1 in every column.
coding <- function(values, reference, is_effect) {
  levels <- if (is.logical(values)) c("FALSE", "TRUE") else levels(factor(values))
  ordered <- union(intersect(as.character(reference), levels), levels)
  omitted <- if (is_effect) length(ordered) else 1
  columns <- outer(levels, ordered[-omitted], "==") - is_effect * (levels == ordered[omitted])
  structure(columns, dimnames = list(levels, ordered[-omitted]))
}

fit_model <- function(model, data) {
  data <- data[usable(model, data), , drop = FALSE]
  reference_first <- function(x, name) {
    levels <- levels(factor(x))
    factor(x, union(intersect(as.character(model$reference[[name]]), levels), levels))
  }
  for (name in intersect(names(model$reference), names(data))) data[[name]] <- reference_first(data[[name]], name)
  formula <- without_idle_indicators(model$formula, data)
  pool <- pooler(reference_first)
  environment(formula) <- list2env(parent = globalenv(), list(
    factor = pool, fill = pool, lump = pool,
    center = learner(function(x) c(mean(x), 1)),
    scale = learner(function(x) c(mean(x), sd(x))),
    coded = learner(function(x) c(mean(range(x)), diff(range(x)) / 2))
  ))
  frame <- model.frame(formula, data)
  contrasts <- sapply(union(names(model$reference), model$effect_coded), simplify = FALSE, function(name) {
    coding(frame[[name]], model$reference[[name]], name %in% model$effect_coded)
  })
  call <- model$kind$call(formula)
  if (length(contrasts)) call$contrasts <- quote(contrasts)
  if (!is.null(model$weights)) call$weights <- as.name(model$weights)
  fit <- eval(call)
  fit$fitbench <- model
  fit$clusters <- data[intersect(model$clusters, names(data))]
  fit$absorbed <- data[model$absorbed]
  fit$times <- data[model$time]
  fit$y_observed <- observed(model, data)
  fit
}

cluster_count <- function(fit) min(vapply(fit$clusters, function(by) length(unique(by)), 0), Inf)

# From each row's share of the coefficients' errors. By two columns it is A + B - both, which may be negative.
clustered_errors <- function(fit, scores) {
  count <- cluster_count(fit)
  if (count < 2 || anyNA(fit$clusters) || length(fit$clusters) < length(fit$fitbench$clusters)) return(NA)
  by <- lapply(unname(fit$clusters), function(values) match(values, values))
  squares <- function(cluster) colSums(rowsum(scores, cluster)^2)
  variance <- Reduce(`+`, lapply(by, squares)) - if (length(by) == 2) squares(do.call(paste, by)) else 0
  is_nested <- function(group) any(vapply(by, function(cluster) all(cluster == cluster[match(group, group)]), NA))
  nested_levels <- sum(vapply(Filter(is_nested, fit$absorbed), function(group) length(unique(group)) - 1, 0))
  small_sample <- if (inherits(fit, "glm")) 1 else (nobs(fit) - 1) / (fit$df.residual + nested_levels)
  sqrt(ifelse(variance < 0, NA, variance) * count / (count - 1) * small_sample)
}

# Ordinary standard errors, White's (hc0 to hc3), clustered ones or Newey and West's.
standard_errors <- function(fit) {
  kind <- fit$fitbench$errors
  ordinary <- sqrt(diag(vcov(fit)))
  if (kind == "ordinary") return(ordinary)
  kept <- !is.na(coef(fit))
  w <- if (is.null(fit$weights)) 1 else fit$weights
  rest <- (1 - hatvalues(fit))^c(hc0 = 0, hc1 = 0, hc2 = 0.5, hc3 = 1, cluster = 0, `newey-west` = 0)[[kind]]
  scores <- (model.matrix(fit)[, kept, drop = FALSE] * w * fit$residuals / rest) %*% summary(fit)$cov.unscaled
  if (kind == "cluster") return(replace(ordinary, kept, clustered_errors(fit, scores)))
  if (kind == "newey-west") return(replace(ordinary, kept, newey_west_errors(fit, scores)))
  replace(ordinary, kept, sqrt(colSums(scores^2) * if (kind == "hc1") nobs(fit) / fit$df.residual else 1))
}

error_df <- function(fit) if (length(fit$clusters)) max(1, cluster_count(fit) - 1) else fit$df.residual

coefficient_table <- function(fit, df = error_df(fit)) {
  estimate <- coef(fit)
  std_error <- standard_errors(fit)
  margin <- qt((1 + confidence) / 2, df) * std_error
  table <- data.frame(
    term = names(estimate), estimate, std_error, t = estimate / std_error,
    p = 2 * pt(-abs(estimate / std_error), df),
    lower = estimate - margin, upper = estimate + margin, row.names = NULL
  )
  if (length(fit$absorbed)) table[fit$assign > length(fit$absorbed), ] else table
}

