import { importText } from '../../core/import/import';
import { createProject } from '../../core/project/project';

export const projectOf = (table, ...formulas) => ({
  ...createProject('Test', table),
  models: formulas.map((formula, k) => ({ id: k + 1, spec: { formula } })),
});

export const SMALL = `x,z,g,h,y
1,14,a,u,5
2,11,a,v,6
3,17,b,u,12
4,12,c,u,11
5,19,a,u,15
6,13,b,v,14
7,20,c,v,25
8,15,a,u,17
9,18,b,v,24
10,22,c,v,34
11,16,b,v,25
12,21,a,v,31`;

export const smallProject = (...formulas) => projectOf(importText(SMALL).table, ...formulas);
