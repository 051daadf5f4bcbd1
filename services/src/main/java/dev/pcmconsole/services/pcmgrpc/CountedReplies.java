package dev.pcmconsole.services.pcmgrpc;

import com.google.protobuf.AbstractMessage;
import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.WireFormat;
import dev.pcmconsole.services.http.RecordCount;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Counts a reply's records before it is parsed, since a parsed record takes up to a hundred times its bytes. */
final class CountedReplies {
    /** A reply is held whole, and four may arrive at once. */
    static final int MOST_BYTES = 250_000_000;

    private static final MethodDescriptor.Marshaller<ByteString> AS_BYTES = new MethodDescriptor.Marshaller<>() {
        @Override
        public InputStream stream(ByteString value) {
            return value.newInput();
        }

        @Override
        public ByteString parse(InputStream stream) {
            try {
                return ByteString.readFrom(stream);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    };

    private CountedReplies() {}

    /** The same rpc, whose reply is left as it came. */
    static <Q> MethodDescriptor<Q, ByteString> unparsed(MethodDescriptor<Q, ?> method) {
        return method.toBuilder(method.getRequestMarshaller(), AS_BYTES).build();
    }

    static <R extends AbstractMessage> R parse(MethodDescriptor<?, R> method, ByteString reply, RecordCount count) {
        try {
            Descriptor type =
                    method.parseResponse(InputStream.nullInputStream()).getDescriptorForType();
            count(reply.newCodedInput(), type, count);
        } catch (IOException e) {
            throw Status.INTERNAL.withDescription("Invalid protobuf").asRuntimeException();
        }
        return method.parseResponse(reply.newInput());
    }

    private static void count(CodedInputStream message, Descriptor type, RecordCount count) throws IOException {
        for (int tag = message.readTag(); tag != 0; tag = message.readTag()) {
            FieldDescriptor field = type.findFieldByNumber(WireFormat.getTagFieldNumber(tag));
            if (field != null
                    && field.getType() == FieldDescriptor.Type.MESSAGE
                    && WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_LENGTH_DELIMITED) {
                count.add();
                int outer = message.pushLimit(message.readRawVarint32());
                count(message, field.getMessageType(), count);
                message.popLimit(outer);
            } else {
                message.skipField(tag);
            }
        }
    }
}
