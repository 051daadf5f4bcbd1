package dev.pcmconsole.services.pcmgrpc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.protobuf.AbstractMessage;
import com.google.protobuf.Descriptors;
import com.google.protobuf.MessageOrBuilder;
import com.google.protobuf.UnknownFieldSet;
import dev.pcmconsole.services.http.Json;
import dev.pcmconsole.services.trace.Expected;
import dev.pcmconsole.services.trace.Trace;
import java.util.List;
import java.util.stream.Collectors;

/** A reply as a report sees it. A field at its default is not on the wire, and so counts as missing. */
final class MessageTrees {
    private MessageTrees() {}

    static void record(AbstractMessage reply, Trace.Call call) {
        call.expect(Expected.of(keys(reply.getDescriptorForType())));
        call.tree(reply.getSerializedSize(), () -> tree(reply));
    }

    private static String keys(Descriptors.Descriptor type) {
        return type.getFields().stream()
                .map(field -> field.getName()
                        + (field.getJavaType() == Descriptors.FieldDescriptor.JavaType.MESSAGE
                                ? "{" + keys(field.getMessageType()) + "}"
                                : ""))
                .collect(Collectors.joining(" "));
    }

    private static JsonNode tree(Object value) {
        if (value instanceof MessageOrBuilder message) {
            ObjectNode fields = Json.MAPPER.createObjectNode();
            message.getAllFields().forEach((field, inner) -> fields.set(field.getName(), tree(inner)));
            message.getUnknownFields().asMap().forEach((number, field) -> fields.set("#" + number, unknown(field)));
            return fields;
        }
        if (value instanceof List<?> list) {
            return Json.MAPPER
                    .createArrayNode()
                    .addAll(list.stream().map(MessageTrees::tree).toList());
        }
        return value instanceof Number || value instanceof Boolean
                ? Json.MAPPER.valueToTree(value)
                : TextNode.valueOf(value.toString());
    }

    /** The wire tells only whether it is a number or a run of bytes. */
    private static JsonNode unknown(UnknownFieldSet.Field field) {
        return field.getLengthDelimitedList().isEmpty()
                ? tree(
                        field.getVarintList().isEmpty()
                                ? (Object) 0.0
                                : field.getVarintList().get(0))
                : tree(field.getLengthDelimitedList().get(0).toStringUtf8());
    }
}
