import { z } from 'zod';
import { comparisonTables } from '../report/sections/scores';
import { query } from './query';

export const compareQueries = {
  comparison: query(z.object({}), comparisonTables),
};
