export { TournamentDto, TournamentPageDto } from './dto/answers.dto';
export { TournamentQuery } from './dto/requests.dto';
export { Entries } from './entries';
export { Organising } from './organising';
export { deleteTournament, tournamentsRetention } from './retention';
export { membersOf, tournamentById } from './rows';
export { TournamentStore } from './store';
export { TournamentsModule } from './tournaments.module';
export { reviewTournamentsOf, reviewVoidedMatch } from './work';
