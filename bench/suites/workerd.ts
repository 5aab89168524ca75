import { startWorker } from "../../test/support/worker.ts";
import { inRequestRate } from "../edge.ts";
import { check, figure, headlineRate } from "../measure.ts";

const node = await headlineRate();
const worker = await startWorker();
const workerd = await inRequestRate(worker.url).finally(worker.close);

figure("In Node", node, "battles/s");
figure("In one request to workerd", workerd, "battles/s");
check("workerd against Node", workerd / node, "times", { atLeast: 0.8 });
