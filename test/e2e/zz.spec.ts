import { copyFileSync } from 'node:fs';
import { test } from './app';
test('eq', async ({ app }) => {
  test.setTimeout(280000);
  await app.open('/tmp/h/eq.csv');
  const outline = ['verdict','data','leaderboard','forms','model','anova','nested','checks','validation','methods'];
  await app.call('command','changeReport',{ sections: [{id:'worked',included:true},{id:'equation',included:false}, ...outline.map(id=>({id,included:false}))] });
  let k=0;
  for (const f of ['log(y) ~ x']) { await app.addModels(f); k++;
  for (const n of [16,17,18,19,20,21,22,23,24,25,26,27]) {
    await app.call('command','changeReport',{ notes: Array(n).fill('a').join('\n') });
    const p = await app.willSave(`e${n}.pdf`); await app.call('action','exportReport',{format:'pdf'}); copyFileSync(p, `/tmp/h/s${k}_${n}.pdf`);
  }}
});
