"""Finds out whether a room has a certain code, without either side giving the code away.

A guest who searches the local network can't tell which room is theirs, and has to ask each one. A
hello would tell every other host the code, and there are too few codes for a hash to hide one. So
both sides prove that they know it by SRP, which lets a stranger at either end test only one code.
"""

from contextlib import closing

from srptools import SRPClientSession, SRPContext, SRPException, SRPServerSession, constants

from voice99.online.wire import protocol
from voice99.online.wire.channels import Channel
from voice99.online.wire.protocol import Challenge, Knock, Proof, Reply, receive
from voice99.table import codec


async def knock(channel: Channel, code: str) -> None:
    """Return only if the room at the other end has this code, and close `channel` either way.

    Raises `GoodbyeError`, `ChannelClosedError` or `MalformedError`.
    """
    guest = SRPClientSession(_context(channel.remote.ip, code))
    with closing(channel):
        channel.send(codec.encode(Knock(protocol.PROTOCOL, guest.public_bin), protocol.Opening))
        challenge = await receive(channel, Challenge)
        _work_out_proofs(guest, challenge.public, challenge.salt)
        channel.send(codec.encode(Proof(guest.key_proof_bin), Reply))
        answer = await receive(channel, Proof)
    if not guest.verify_proof(answer.proof):
        raise codec.MalformedError("the host does not know the code")


async def challenge(channel: Channel, knock: Knock, code: str) -> Proof | None:
    """Test a guest who has knocked. If they know `code`, give the proof to send them in return."""
    context = _context(channel.local_ip, code)
    _, verifier, salt = context.get_user_data_triplet(binary=True)
    host = SRPServerSession(context, password_verifier=verifier)
    _work_out_proofs(host, knock.public, salt)
    channel.send(codec.encode(Challenge(host.public_bin, salt), Reply))
    theirs = codec.decode(await channel.receive(), Proof)
    return Proof(host.key_proof_hash_bin) if host.verify_proof(theirs.proof) else None


def _context(host_ip: str, code: str) -> SRPContext:
    """The host's address is part of the proof, so an impostor can't pass a knock on to the room."""
    return SRPContext(
        host_ip,
        code,
        prime=constants.PRIME_2048,
        generator=constants.PRIME_2048_GEN,
        hash_func=constants.HASH_SHA_256,
        bits_random=256,
    )


def _work_out_proofs(own: SRPClientSession | SRPServerSession, public: bytes, salt: bytes) -> None:
    try:
        own.process(public, salt)
    except SRPException as error:
        raise codec.MalformedError("not a public key") from error
