/** What stands before a column's name, in the grid and in the list of variables. */
export const KIND_MARKS = { numeric: '123', categorical: 'abc', date: 'date' };
