// Where a block may go. A time is a count of minutes on the person's wall clock, read and written
// as if it were UTC so that the browser's own zone never enters. A span is {start, end}.

export const DAY = 24 * 60;
const STEP = 15;
const USUAL_SECTION = 50;

export const read = (text) => Date.parse(`${text.slice(0, 16)}Z`) / 60_000;
export const write = (time) => new Date(time * 60_000).toISOString().slice(0, 16);
export const floor = (time, unit) => Math.floor(time / unit) * unit;
export const shifted = ({ start, end }, by) => ({ start: start + by, end: end + by });
export const same = (one, other) => one.start === other.start && one.end === other.end;
export const overlap = (one, other) => one.start < other.end && other.start < one.end;

const nearest = (spans, edge, time) =>
  spans.reduce((best, span) => (Math.abs(span[edge] - time) < Math.abs(best[edge] - time) ? span : best));

/** The moves open to `span`: between `bells` (spans, by part of the day) if it fits there. */
export function stepsFor(span, bells) {
  const withinDay = shifted(span, -floor(span.start, DAY));
  const sections =
    bells.flat().filter((bell) => overlap(bell, withinDay)).length ||
    Math.max(1, Math.round((span.end - span.start) / USUAL_SECTION));
  const places = bells.flatMap((part) =>
    part.slice(sections - 1).map((last, first) => ({ start: part[first].start, end: last.end })),
  );
  return places.length ? onBells(span, bells, places) : onQuarters(span);
}

function onQuarters({ start, end }) {
  const round = (time) => floor(time + STEP / 2, STEP);
  const from = (time) => ({ start: time, end: time + (end - start || STEP) });
  return {
    // A block at 08:55 that is only taken to another day stays at 08:55.
    moved: (days, minutes) =>
      from(days * DAY + (round(minutes) ? Math.max(round(start + minutes), floor(start, DAY)) : start)),
    resized: (minutes) => ({ start, end: Math.max(round(end + minutes), start + STEP) }),
    earlier: () => from(floor(start - 1, STEP)),
    later: () => from(floor(start, STEP) + STEP),
  };
}

function onBells(span, bells, places) {
  const midnight = floor(span.start, DAY);
  const on = (days, spans) => spans.map((each) => shifted(each, midnight + days * DAY));
  const around = [-1, 0, 1].flatMap((days) => on(days, places));
  const ahead = bells.map((part) => on(0, part).filter((bell) => bell.end > span.start));
  return {
    moved: (days, minutes) => shifted(nearest(on(0, places), "start", span.start + minutes), days * DAY),
    resized(minutes) {
      const part = ahead.find((rest) => rest.length);
      if (!part) return onQuarters(span).resized(minutes);
      return { start: span.start, end: nearest(part, "end", span.end + minutes).end };
    },
    earlier: () => around.findLast((place) => place.start < span.start),
    later: () => around.find((place) => place.start > span.start),
  };
}
