export { emptyReport, planPrune, prune, type PruneReport } from './prune';
export { RetentionModule } from './retention.module';
