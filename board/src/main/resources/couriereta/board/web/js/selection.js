// What is known of the selected delivery: its newest answer, and what the answers before it add.

/**
 * Holds facts of one delivery only.
 * `detail` is its newest answer, and `failure` why there is no newer one. `reassigned` is `{from, to, at}`, and
 * `finishedAt` when it was first seen to have left the orders table.
 */
export class Selection {
  constructor(id) {
    this.id = id;
  }

  answer(detail) {
    const [from, to] = [this.detail?.delivery.driver_id, detail.delivery.driver_id];
    if (from && from !== to) this.reassigned = { from, to, at: detail.read_at };
    this.finishedAt = detail.finished ? (this.finishedAt ?? detail.read_at) : undefined;
    [this.detail, this.failure] = [detail, undefined];
  }

  fail(failure, now) {
    this.failure = failure;
    if (failure.status === 404 && this.detail) this.finishedAt ??= new Date(now).toISOString();
  }

  /** The answer, while there is a journey to draw. */
  get underWay() {
    return this.finishedAt ? undefined : this.detail;
  }
}
