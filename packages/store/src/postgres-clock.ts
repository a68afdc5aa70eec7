import type pg from "pg";

const RESYNC_MS = 60_000;
const MAX_ROUND_TRIP_MS = 1000;

export interface DatabaseClock {
  now(): number;
  stop(): void;
}

async function measure(pool: pg.Pool): Promise<{ offset: number; roundTrip: number }> {
  const client = await pool.connect();
  try {
    const sent = Date.now();
    const { rows } = await client.query("select extract(epoch from clock_timestamp()) * 1000 as now");
    const received = Date.now();
    return { offset: Math.round(Number(rows[0].now) - (sent + received) / 2), roundTrip: received - sent };
  } finally {
    client.release();
  }
}

/** The server's time without a query each time, so hosts agree even when their own clocks don't. */
export async function followDatabaseClock(pool: pg.Pool): Promise<DatabaseClock> {
  let { offset } = await measure(pool);
  const timer = setInterval(async () => {
    // After a failed or a slow measurement, the last offset is the better one.
    const measured = await measure(pool).catch(() => undefined);
    if (measured && measured.roundTrip <= MAX_ROUND_TRIP_MS) offset = measured.offset;
  }, RESYNC_MS).unref();
  return { now: () => Date.now() + offset, stop: () => clearInterval(timer) };
}
