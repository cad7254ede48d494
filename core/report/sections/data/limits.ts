/** How many columns a table of correlations and a scatter-plot matrix may have. */
export const MOST_CORRELATED = 100;
export const MOST_PLOTTED = 8;
