# Prints "work peer milliseconds" for whichever packages are installed. Arguments: the eight data files.
files <- commandArgs(TRUE)
has <- function(package) suppressMessages(require(package, character.only = TRUE, quietly = TRUE))
time <- function(work, peer, job, runs = 3)
  cat(work, peer, 1000 * median(replicate(runs, system.time(job())[["elapsed"]])), "\n")
read <- function(path) read.csv(path, stringsAsFactors = TRUE)
if (has("data.table")) {
  setDTthreads(0)
  read <- function(path) fread(path, stringsAsFactors = TRUE, data.table = FALSE)
  time("open", "fread", function() read(files[1]))
}
if (has("readxl")) time("workbook", "readxl", function() read_xlsx(files[8]))
survey <- read(files[1])
x <- paste0("x", 1:20)
straight <- reformulate(x, "y")
cross_validate <- function(fit) function()
  for (held in split(seq_len(nrow(survey)), survey$fold)) predict(fit(straight, survey[-held, ]), survey[held, ])

time("fit", "lm", function() summary(lm(straight, survey)))
time("factors", "lm", function() summary(lm(y ~ (x1 + I(x1^2)) * f + g + x2 + x3, survey)), 1)
time("forms", "lm", function() for (response in c("y", "log(y)")) for (terms in list(x, paste0("log(", x, ")")))
  hatvalues(lm(reformulate(terms, str2lang(response)), survey)), 1)
time("folds", "lm", cross_validate(lm), 1)
if (has("fixest")) {
  setFixest_nthreads(0)
  time("fit", "fixest", function() summary(feols(straight, survey, vcov = "iid")))
  time("factors", "fixest", function() summary(feols(y ~ (x1 + I(x1^2)) * f + x2 + x3 | g, survey, vcov = "iid")))
  time("folds", "fixest", cross_validate(feols), 1)
}
outcomes <- read(files[4])
time("logistic", "glm", function() summary(glm(straight, binomial, outcomes)), 1)
if (has("fixest")) time("logistic", "fixest", function() summary(feglm(straight, outcomes, "binomial", vcov = "iid")), 1)
if (has("fixest")) {
  workers <- read(files[5])
  time("absorbed", "fixest", function() summary(feols(y ~ x1 + x2 + x3 + x4 + x5 | worker + firm, workers, ~worker)))
}
if (has("lme4")) {
  fewer <- read(files[6])
  time("mixed", "lme4", function() lmer(y ~ x1 + x2 + x3 + x4 + x5 + (1 | worker), fewer), 1)
}
if (has("glmnet")) {
  time("lasso", "glmnet", function() cv.glmnet(as.matrix(survey[x]), survey$y, foldid = as.integer(factor(survey$fold))), 1)
  many <- read(files[7])
  time("lasso_wide", "glmnet", function() cv.glmnet(as.matrix(many[-1]), many$y), 1)
}
tall <- read(files[2])
time("stepwise", "step", function() step(lm(y ~ ., tall), direction = "both", trace = 0), 1)
wide <- read(files[3])
if (has("leaps")) time("subsets", "leaps", function() regsubsets(y ~ ., wide, nvmax = 40, really.big = TRUE))
