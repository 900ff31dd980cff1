export { Lobbies, type Party } from './lobbies';
export { LobbyModule } from './lobby.module';
export { lobbyRetention } from './retention';
