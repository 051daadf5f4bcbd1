package dev.pcmconsole.services.pcmgrpc;

import dev.pcmconsole.model.Message;
import dev.pcmconsole.model.action.ParticipantField;
import dev.pcmconsole.model.action.Registration;
import dev.pcmconsole.services.pcmwire.ParticipantLabel;
import dev.pcmconsole.services.pcmwire.ParticipantPhyReq;
import dev.pcmconsole.services.source.SourceException;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Applies a registration to a participant's record, and leaves all else in it, also fields that it does not know. */
record RecordEditor(ReadRpcs rpcs, List<ParticipantPhyReq> registry) {
    private static final List<String> TYPES_BY_DIGIT = List.of("cloud", "ai", "hpc");

    static RecordEditor read(ReadRpcs rpcs) throws SourceException {
        return new RecordEditor(rpcs, rpcs.registry());
    }

    ParticipantPhyReq apply(ParticipantPhyReq old, Registration changes) throws SourceException {
        ParticipantPhyReq.Builder record = old.toBuilder();
        for (Map.Entry<ParticipantField, String> field : changes.fields().entrySet()) {
            set(record, field.getKey(), field.getValue());
        }
        changes.labels().forEach((key, value) -> label(record, key, value));
        InventoryEditor.apply(record, changes.inventory());
        if (changes.token() != null) {
            record.setToken(changes.token());
        }
        return record.build();
    }

    private void set(ParticipantPhyReq.Builder record, ParticipantField field, String value) throws SourceException {
        switch (field) {
            case NAME -> record.setName(value);
            case TYPE -> record.setType(typeWord(value));
            case TENANT -> record.setTenantName(value).setTenantId(value.isEmpty() ? 0 : tenantId(value));
            case ADDRESS -> record.setAddress(value);
            case RPC_ADDRESS -> record.setRpcAddress(value);
            case METRICS_URL -> record.setMetricsUrl(value);
            case NETWORK_TYPE -> record.setNetworkType(value);
            case NETWORK_BANDWIDTH -> record.setNetworkBandwidth(value);
            case STORAGE_TYPE -> record.setStorageType(value);
            case STORAGE_SPACE -> record.setStorageSpace(value);
            case STORAGE_AVAILABLE -> record.setStorageAvailSpace(value);
            case STORAGE_BANDWIDTH -> record.setStorageBandwidth(value);
        }
    }

    /** A label that exists keeps its id, or the coordinator would add a second one. */
    private static void label(ParticipantPhyReq.Builder record, String key, String value) {
        List<ParticipantLabel.Builder> present = record.getLabelInfoBuilderList().stream()
                .filter(label -> label.getKey().equals(key))
                .toList();
        present.forEach(label -> label.setValue(value));
        if (present.isEmpty()) {
            record.addLabelInfoBuilder().setKey(key).setValue(value);
        }
    }

    /** Some deployments write types as digits, and a new one follows the others. */
    private String typeWord(String type) {
        boolean digits = registry.stream().anyMatch(other -> other.getType().matches("[012]"));
        return digits && TYPES_BY_DIGIT.contains(type)
                ? Integer.toString(TYPES_BY_DIGIT.indexOf(type))
                : type.toUpperCase(Locale.ROOT);
    }

    private long tenantId(String name) throws SourceException {
        return RegisterTenant.find(rpcs, name)
                .orElseThrow(() -> SourceException.error(Message.of("federation.noSuchTenant", name)))
                .getId();
    }
}
