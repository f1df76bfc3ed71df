import { dollars } from "@superagent/engine";
import type { JSX } from "preact";
import type { StateView } from "../views.ts";

const [STEP, HEIGHT] = [20, 44];

function Bars({
  title,
  days,
  of,
  format,
}: {
  title: string;
  days: StateView["days"];
  of: "tickets" | "cost";
  format(value: number): string;
}): JSX.Element {
  const most = Math.max(...days.map((day) => day[of])) || 1;
  const total = format(days.reduce((sum, day) => sum + day[of], 0));
  return (
    <figure class={of}>
      <figcaption>
        {title} <b>{total}</b>
      </figcaption>
      <svg
        viewBox={`0 0 ${days.length * STEP - 4} ${HEIGHT}`}
        role="img"
        aria-label={`${title} by day: ${days.map((day) => format(day[of])).join(", ")}`}
      >
        {days.map((day, index) => {
          const height = Math.max(1.5, (day[of] / most) * HEIGHT);
          return (
            <rect
              key={day.day}
              class={day[of] ? "" : "none"}
              x={index * STEP}
              y={HEIGHT - height}
              width={STEP - 4}
              height={height}
              rx="1.5"
            >
              <title>{`${day.day}: ${format(day[of])}`}</title>
            </rect>
          );
        })}
      </svg>
    </figure>
  );
}

export function Chart({ days }: Pick<StateView, "days">): JSX.Element {
  return (
    <section class="card">
      <h2>Last {days.length} days</h2>
      <Bars title="Tickets" days={days} of="tickets" format={String} />
      <Bars title="Reported cost" days={days} of="cost" format={dollars} />
      <p class="split faint">
        <span>{days[0]?.day}</span>
        <span>today (UTC)</span>
      </p>
      <a class="more" href="/report">
        Spending by repository
      </a>
    </section>
  );
}
