import type { z } from 'zod';
import type { Block } from '../blocks/block';
import { aimQueries } from './aims';
import { builderQueries } from './builder';
import { compareQueries } from './compare';
import { dataQueries } from './data';
import { experimentQueries } from './experiment';
import { exploreQueries } from './explore';
import { inferenceQueries } from './inference';
import { predictQueries } from './predict';
import { reportQueries } from './report';
import { resultsQueries } from './results';
import { searchQueries } from './search';
import { subsetQueries } from './subset';
import { validateQueries } from './validate';

export const queries = {
  ...dataQueries,
  ...exploreQueries,
  ...builderQueries,
  ...experimentQueries,
  ...subsetQueries,
  ...resultsQueries,
  ...inferenceQueries,
  ...compareQueries,
  ...searchQueries,
  ...validateQueries,
  ...predictQueries,
  ...aimQueries,
  ...reportQueries,
};

export type QueryName = keyof typeof queries;
export type QueryArgs<Name extends QueryName> = z.input<(typeof queries)[Name]['schema']>;
export type QueryResult<Name extends QueryName> = ReturnType<(typeof queries)[Name]['run']>;
export type BlocksQueryName = {
  [Name in QueryName]: QueryResult<Name> extends Block[] ? Name : never;
}[QueryName];
