import type { Outcome, Task } from '../protocol';

export interface Job {
  tasks: Task[];
  background: boolean;
  deliver: (outcome: Outcome, isLast: boolean) => void;
}

/** Does one task at a time. Jobs take turns, and one in the background gets a turn only when no other waits. */
export class Queue {
  private readonly jobs = new Set<Job>();
  private working = false;
  done = 0;

  constructor(private readonly perform: (task: Task) => Promise<Outcome>) {}

  get waiting(): number {
    return [...this.jobs].reduce((sum, job) => sum + job.tasks.length, 0);
  }

  add(job: Job): void {
    this.jobs.add(job);
    if (!this.working) void this.work();
  }

  cancel(job: Job): void {
    this.jobs.delete(job);
  }

  private async work(): Promise<void> {
    this.working = true;
    for (let job = this.next(); job; job = this.next()) {
      const outcome = await this.perform(job.tasks[0]!);
      this.done++;
      job.tasks.shift();
      if (!this.jobs.delete(job)) continue;
      const isLast = job.tasks.length === 0 || 'error' in outcome;
      if (!isLast) this.jobs.add(job);
      job.deliver(outcome, isLast);
    }
    this.working = false;
  }

  private next(): Job | undefined {
    const jobs = [...this.jobs];
    return jobs.find((job) => !job.background) ?? jobs[0];
  }
}
