<script lang="ts">
  import { untrack } from 'svelte';
  import { counted, countText } from '../../../core/notice/phrases';
  import type { ReloadReview, ReviewedRecord } from '../../../core/views/data/reload-review';
  import type { ReloadAnswers } from '../../../electron/engine/jobs/reload';
  import Button from '../../ui/Button.svelte';
  import Callout from '../../ui/Callout.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import { answerReload } from '../reloading.svelte';
  import ReviewList from './ReviewList.svelte';

  const { review }: { review: ReloadReview } = $props();
  const { warnings, questions, questionCount, losses, lossCount, isOtherSheet } = $derived(review);
  const answers: ReloadAnswers = $state({ listed: untrack(() => questions.map(() => true)), rest: true });

  function answerAll(keepsOwn: boolean): void {
    answers.listed.fill(keepsOwn);
    answers.rest = keepsOwn;
  }
</script>

{#snippet record({ row, cells }: ReviewedRecord)}
  <th scope="row" class="row">{row === undefined ? 'Deleted' : countText(row)}</th>
  <td>
    {#each cells as { column, text } (column)}
      <span class="cell truncate"><span class="muted">{column}</span> {text}</span>
    {:else}
      <span class="muted">Its cells were not recorded</span>
    {/each}
  </td>
{/snippet}

<Dialog
  title={isOtherSheet ? 'Before reading another sheet' : 'Before the data is reloaded'}
  verb={lossCount || warnings.length ? 'Reload anyway' : 'Reload'}
  width="880px"
  onsubmit={() => answerReload(answers)}
  onclose={() => answerReload()}
>
  {#each warnings as warning (warning)}<Callout>{warning}</Callout>{/each}
  {#if lossCount}
    <section>
      <h3>Work on {counted(lossCount, 'record')} will be dropped</h3>
      <p class="muted">
        {isOtherSheet
          ? 'Another sheet holds other records, so it starts clean.'
          : 'Each is gone from the file, cannot be told from others there, or has an entry that no longer fits its column.'}
      </p>
      <ReviewList label="Work that will be dropped" isTabStop={losses.length > 4}>
        <thead><tr><th class="row">Row</th><th>Record</th><th class="work">Loses</th></tr></thead>
        <tbody>
          {#each losses as loss, i (i)}<tr>{@render record(loss)}<td>{loss.work}</td></tr>{/each}
        </tbody>
      </ReviewList>
      {#if lossCount > losses.length}<p class="muted">
          And {countText(lossCount - losses.length)} more.
        </p>{/if}
    </section>
  {/if}
  {#if questionCount}
    <section>
      <header>
        <h3>Your work and the file differ in {counted(questionCount, 'place')}</h3>
        {#if questionCount > 1}
          <Button onclick={() => answerAll(true)}>All mine</Button>
          <Button onclick={() => answerAll(false)}>All the file’s</Button>
        {/if}
      </header>
      <p class="muted">Choose which to keep.</p>
      <ReviewList label="Differences">
        <thead>
          <tr>
            <th class="row">Row</th><th>Record</th><th class="choice">Differs in</th>
            <th class="choice">Mine</th><th class="choice">The file’s</th>
          </tr>
        </thead>
        <tbody>
          {#each questions as question, i (i)}
            <tr>
              {@render record(question)}
              <td>{question.subject}</td>
              <td>
                <label>
                  <input type="radio" name="answer-{i}" value={true} bind:group={answers.listed[i]} />
                  {question.own}
                </label>
              </td>
              <td>
                <label>
                  <input type="radio" name="answer-{i}" value={false} bind:group={answers.listed[i]} />
                  <span>
                    {question.file}
                    {#if question.was !== undefined}<span class="muted">(was {question.was})</span>{/if}
                  </span>
                </label>
              </td>
            </tr>
          {/each}
        </tbody>
      </ReviewList>
      {#if questionCount > questions.length}
        <p class="muted">
          In {countText(questionCount - questions.length)} more, {answers.rest ? 'yours' : 'the file’s'} will be
          kept.
        </p>
      {/if}
    </section>
  {/if}
  <p class="muted">Nothing has changed yet, and Undo takes a reload back.</p>
</Dialog>

<style>
  section {
    display: grid;
    gap: 4px;
  }
  header {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  h3 {
    flex: 1;
    font-size: inherit;
    font-weight: 600;
  }
</style>
