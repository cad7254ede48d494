<script lang="ts">
  import { untrack } from 'svelte';
  import { counted, countText } from '../../../core/notice/phrases';
  import type { ReloadReview, ReviewedGuess } from '../../../core/views/data/reload-review';
  import Button from '../../ui/Button.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import { answerReload } from '../reloading.svelte';
  import ReviewList from './ReviewList.svelte';

  const { review }: { review: ReloadReview } = $props();
  const { guesses, guessCount } = $derived(review);
  const listed: (boolean | undefined)[] = $state(untrack(() => guesses.map(() => undefined)));
  let rest = $state(false);

  function answerAll(isSame: boolean): void {
    listed.fill(isSame);
    rest = isSame;
  }
</script>

{#snippet record(place: string, cells: ReviewedGuess['cells'], others: ReviewedGuess['cells'])}
  <td>
    <div>{place}</div>
    {#each cells as { column, text }, k (column)}
      <span class="cell truncate">
        <span class="muted">{column}</span>
        {#if text === others[k].text}{text}{:else}<strong>{text}</strong>{/if}
      </span>
    {/each}
  </td>
{/snippet}

<Dialog
  title="Are these the same records?"
  verb="Go on"
  width="880px"
  onsubmit={() => answerReload({ listed: listed.map(Boolean), rest })}
  onclose={() => answerReload()}
>
  <p>
    The file has changed in several places, and has no key to settle {counted(guessCount, 'record')} that you worked
    on. Your work follows only those that you call the same.
  </p>
  {#if guessCount > 1}
    <div class="all">
      <Button onclick={() => answerAll(true)}>All the same</Button>
      <Button onclick={() => answerAll(false)}>All different</Button>
    </div>
  {/if}
  <ReviewList label="Records in doubt">
    <thead><tr><th>As the file had it</th><th>In the file now</th><th class="work">They are</th></tr></thead>
    <tbody>
      {#each guesses as { row, cells, freshRow, freshCells }, i (i)}
        <tr>
          {@render record(row === undefined ? 'Deleted here' : `Row ${countText(row)}`, cells, freshCells)}
          {@render record(`Row ${countText(freshRow)}`, freshCells, cells)}
          <td>
            <label>
              <input type="radio" name="same-{i}" value={true} required bind:group={listed[i]} />
              The same record
            </label>
            <label>
              <input type="radio" name="same-{i}" value={false} required bind:group={listed[i]} />
              Different records
            </label>
          </td>
        </tr>
      {/each}
    </tbody>
  </ReviewList>
  {#if guessCount > guesses.length}
    <p class="muted">
      {countText(guessCount - guesses.length)} more will be taken as {rest ? 'the same' : 'different'}.
    </p>
  {/if}
  <p class="muted">Nothing has changed yet, and Undo takes a reload back.</p>
</Dialog>

<style>
  .all {
    display: flex;
    gap: 6px;
  }
</style>
