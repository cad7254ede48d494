# Writes a table of 1,000,000 × 20 in each statistics package's format, and prints "format peer milliseconds" for reading it.
# Argument: the folder for the files.
library(haven)
set.seed(1)
n <- 1e6
table <- data.frame(y = rnorm(n), replicate(10, round(rnorm(n), 3)), replicate(5, sample(100, n, TRUE)))
names(table)[-1] <- paste0("x", 1:15)
for (name in c("f", "g", "h")) table[[name]] <- factor(sample(c("never", "seldom", "often", "always"), n, TRUE))
table$town <- sample(paste("town", 1:500), n, TRUE)

formats <- list(
  sav = list(write_sav, read_sav),
  zsav = list(function(...) write_sav(..., compress = "zsav"), read_sav),
  dta = list(write_dta, read_dta),
  sas7bdat = list(write_sas, read_sas),
  xpt = list(write_xpt, read_xpt),
  rds = list(saveRDS, readRDS),
  rda = list(function(table, path) save(table, file = path), function(path) load(path))
)
for (format in names(formats)) {
  path <- file.path(commandArgs(TRUE), paste0("packaged.", format))
  if (!file.exists(path)) formats[[format]][[1]](table, path)
  peer <- if (format %in% c("rds", "rda")) "R" else "haven"
  cat(format, peer, 1000 * system.time(formats[[format]][[2]](path))[["elapsed"]], "\n")
}
