package dev.pcmconsole.services.demo.grpc;

/**
 * The points on which real gRPC coordinators may differ, so that a client can be tried on both sides of each.
 *
 * @param codeZero success is {@code code} 0 instead of 200
 * @param typeAsDigit a participant's type is "0", "1" or "2" instead of a word
 * @param heartbeatInMillis heartbeat times are milliseconds instead of seconds
 * @param idInIdField listings put a participant's id in {@code id} and leave {@code participantId} zero
 */
public record GrpcQuirks(boolean codeZero, boolean typeAsDigit, boolean heartbeatInMillis, boolean idInIdField) {
    long successCode() {
        return codeZero ? 0 : 200;
    }
}
